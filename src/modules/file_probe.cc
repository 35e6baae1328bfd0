#include "modules/file_probe.h"

#include <sys/stat.h>

#include <climits>

#include "modules/locations.h"
#include "runtime/guarded.h"
#include "support/read_file.h"

namespace devir::modules {

Result<void> FileProbe::check_access(const std::string& path) {
  DEVIR_TRY(ReadablePath::request(instance_, path));
  return {};
}

FileKind FileProbe::kind_of(const std::string& path) {
  struct stat status{};
  if (!check_access(path) || lstat(path.c_str(), &status) != 0) return FileKind::kMissing;
  if (!S_ISLNK(status.st_mode)) {
    last_plain_file_ = path;
  } else if (stat(path.c_str(), &status) != 0) {
    return FileKind::kMissing;
  }
  return S_ISDIR(status.st_mode) ? FileKind::kDirectory : FileKind::kFile;
}

bool FileProbe::is_directory(const std::string& path) {
  return real_directories_.contains(path) || kind_of(path) == FileKind::kDirectory;
}

std::string FileProbe::real_path(const std::string& path) {
  struct stat status{};
  const bool is_link = std::exchange(last_plain_file_, {}) != path &&
                       lstat(path.c_str(), &status) == 0 && S_ISLNK(status.st_mode);
  if (!is_link) {
    return resolve_path(real_directory(std::string(parent_of(path))), last_part_of(path));
  }
  std::array<char, PATH_MAX> target{};
  // A link of /proc, such as /dev/stdin on a pipe, has no path to lead to.
  return realpath(path.c_str(), target.data()) == nullptr ? path : target.data();
}

const std::string& FileProbe::real_directory(const std::string& path) {
  if (const auto found = real_directories_.find(path); found != real_directories_.end()) {
    return found->second;
  }
  return real_directories_.emplace(path, path == "/" ? path : real_path(path)).first->second;
}

std::optional<Bytes> FileProbe::read(const std::string& path) {
  if (!check_access(path)) return std::nullopt;
  auto content = read_whole_file(path.c_str());
  if (!content) return std::nullopt;
  return *std::move(content);
}

}  // namespace devir::modules
