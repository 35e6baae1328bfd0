#include "bindings/fs/folders.h"

#include <fcntl.h>
#include <uv.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "bindings/fs/entries.h"
#include "bindings/fs/system_call.h"

namespace devir::fs {
namespace {

bool is_folder(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

/// Returns an errno, or zero. `first_made` gets the outermost folder that it made.
int make_with_parents(const std::string& path, uint32_t mode,
                      std::optional<std::string>& first_made) {
  for (bool has_parents = false;; has_parents = true) {
    if (mkdir(path.c_str(), mode) == 0) {
      if (!first_made) first_made = path;
      return 0;
    }
    const int error = errno;
    if (error != ENOENT) {
      if (is_folder(path)) return 0;
      return error == EEXIST && access(path.c_str(), F_OK) != 0 ? errno : error;
    }
    const size_t slash = path.rfind('/', path.find_last_not_of('/'));
    if (has_parents || slash == std::string::npos || slash == 0) return error;
    if (const int failed = make_with_parents(path.substr(0, slash), mode, first_made))
      return failed;
  }
}

/// Works relative to open folders, so that a link put in a folder's place is never followed.
Result<void> remove_entry(int parent, const Entry& entry, const std::string& shown) {
  const char* name = entry.name.c_str();
  if (entry.type != DT_DIR) {
    if (unlinkat(parent, name, 0) == 0 || errno == ENOENT) return {};
    return system_error(errno, "unlink", shown);
  }

  if (const FolderStream stream = open_stream(parent, name, O_NOFOLLOW)) {
    for (const Entry& child :
         DEVIR_TRY(read_entries(stream.get(), kAllEntries, "scandir", shown))) {
      DEVIR_TRY(remove_entry(dirfd(stream.get()), child, shown + '/' + child.name));
    }
  } else if (errno != ENOENT && errno != EACCES) {
    return system_error(errno, "scandir", shown);
  }
  if (unlinkat(parent, name, AT_REMOVEDIR) == 0 || errno == ENOENT) return {};
  return system_error(errno, "rmdir", shown);
}

bool may_pass(const Failure& failure) {
  constexpr std::array kPassing = {UV_EBUSY, UV_EMFILE, UV_ENFILE, UV_ENOTEMPTY, UV_EPERM};
  const auto status =
      static_cast<int>(std::get<double>(failure.details().properties.front().second));
  return std::ranges::contains(kPassing, status);
}

}  // namespace

Result<std::optional<std::string>> make_folder(const WritablePath& path, uint32_t mode,
                                               bool recursive) {
  std::optional<std::string> first_made;
  if (!recursive) {
    DEVIR_TRY(checked("mkdir", [&] { return mkdir(path.c_str(), mode); }, path));
  } else if (const int error = make_with_parents(path.str(), mode, first_made)) {
    return system_error(error, "mkdir", path.given());
  }
  const size_t anchor = path.str().size() - path.given().size();
  if (first_made && first_made->size() > anchor) first_made->erase(0, anchor);
  return first_made;
}

Result<Content> make_temporary_folder(const WritablePath& pattern, Encoding encoding) {
  std::string made = pattern.str();
  if (mkdtemp(made.data()) == nullptr) return last_error("mkdtemp", pattern);
  return Content::of(std::string_view(made).substr(made.size() - pattern.given().size()), encoding);
}

Result<void> remove_folder(const WritablePath& path) {
  return checked("rmdir", [&] { return rmdir(path.c_str()); }, path);
}

Result<bool> remove_tree(const WritablePath& path, bool recursive, bool may_be_missing,
                         uint32_t retries, uint32_t retry_delay) {
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0) {
    if (may_be_missing && errno == ENOENT) return true;
    return last_error("lstat", path);
  }
  if (S_ISDIR(status.st_mode) && !recursive) return false;

  const Entry root{.name = path.str(), .type = static_cast<uint8_t>(IFTODT(status.st_mode))};
  for (uint64_t tries = 1;; ++tries) {
    Result<void> removed = remove_entry(AT_FDCWD, root, std::string(path.given()));
    if (removed) return true;
    if (!recursive || tries > retries || !may_pass(removed.error()))
      return std::move(removed).error();
    std::this_thread::sleep_for(std::chrono::milliseconds(tries * retry_delay));
  }
}

}  // namespace devir::fs
