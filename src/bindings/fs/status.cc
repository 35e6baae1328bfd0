#include "bindings/fs/status.h"

#include <fcntl.h>
#include <sys/statfs.h>

#include <climits>

#include "bindings/fs/system_call.h"

namespace devir::fs {
namespace {

FoundStatus no_status(int error, const Path& path, bool follows_link, bool must_exist) {
  if (!must_exist && (error == ENOENT || error == ENOTDIR)) return std::nullopt;
  return system_error(error, follows_link ? "stat" : "lstat", path.given());
}

/// Fails with the shortest part of `path` that cannot be followed, if there is one.
Result<void> check_each_step(const std::string& path) {
  for (size_t end = 0; end != std::string::npos;) {
    end = path.find('/', end + 1);
    const std::string step = path.substr(0, end);
    struct stat status{};
    if (lstat(step.c_str(), &status) != 0) return system_error(errno, "lstat", step);
    if (stat(step.c_str(), &status) != 0) return system_error(errno, "stat", step);
  }
  return {};
}

}  // namespace

FoundStatus status_of_path(const ReadablePath& path, bool follows_link, bool as_bigint,
                           bool must_exist) {
  Status status{.fields = {}, .as_bigint = as_bigint};
  const int flags = follows_link ? 0 : AT_SYMLINK_NOFOLLOW;
  auto ask = [&] { return statx(AT_FDCWD, path.c_str(), flags, kStatusFields, &status.fields); };
  if (uninterrupted(ask) != 0) return no_status(errno, path, follows_link, must_exist);
  return status;
}

std::optional<FoundStatus> cached_status_of_path(const ReadablePath& path, bool follows_link,
                                                 bool as_bigint, bool must_exist) {
  const auto file = find_cached(path.c_str(), follows_link);
  if (!file) return std::nullopt;
  if (file->error != 0) return no_status(file->error, path, follows_link, must_exist);
  return FoundStatus(Status{.fields = file->status, .as_bigint = as_bigint});
}

Result<Status> status_of_descriptor(OwnFile fd, bool as_bigint) {
  Status status{.fields = {}, .as_bigint = as_bigint};
  DEVIR_TRY(checked("fstat",
                    [&] { return statx(fd, "", AT_EMPTY_PATH, kStatusFields, &status.fields); }));
  return status;
}

std::optional<Result<Status>> cached_status_of_descriptor(OwnFile fd, bool as_bigint) {
  const auto file = find_cached(fd);
  if (!file) return std::nullopt;
  return Status{.fields = file->status, .as_bigint = as_bigint};
}

Result<VolumeStatus> status_of_volume(const ReadablePath& path, bool as_bigint) {
  struct statfs volume{};
  DEVIR_TRY(checked("statfs", [&] { return statfs(path.c_str(), &volume); }, path));
  return VolumeStatus{
      .fields = {static_cast<uint64_t>(volume.f_type), static_cast<uint64_t>(volume.f_bsize),
                 static_cast<uint64_t>(volume.f_frsize), volume.f_blocks, volume.f_bfree,
                 volume.f_bavail, volume.f_files, volume.f_ffree},
      .as_bigint = as_bigint};
}

Result<void> check_access(const ReadablePath& path, int mode) {
  return checked("access", [&] { return access(path.c_str(), mode); }, path);
}

bool exists(const ReadablePath& path) {
  return access(path.c_str(), F_OK) == 0;
}

Result<Content> read_link(const ReadablePath& path, Encoding encoding) {
  std::array<char, PATH_MAX> target;
  auto read = [&] { return readlink(path.c_str(), target.data(), target.size()); };
  return Content::of({target.data(), DEVIR_TRY(counted("readlink", read, path))}, encoding);
}

Result<Content> real_path(const ReadablePath& path, Encoding encoding, bool names_step) {
  std::array<char, PATH_MAX> real;
  if (realpath(path.c_str(), real.data()) != nullptr) return Content::of(real.data(), encoding);
  if (!names_step) return last_error("realpath", path);
  DEVIR_TRY(check_each_step(path.str()));
  // It leads to something without a name, as /dev/stdin does when that is a pipe.
  return Content::of(path.str(), encoding);
}

}  // namespace devir::fs
