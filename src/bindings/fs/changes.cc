#include "bindings/fs/changes.h"

#include <fcntl.h>
#include <uv.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <ranges>

#include "bindings/fs/system_call.h"
#include "runtime/instance.h"

namespace devir::fs {
namespace {

timespec to_timespec(double seconds) {
  if (!std::isfinite(seconds)) return {.tv_sec = 0, .tv_nsec = UTIME_OMIT};
  constexpr double kLimit = 0x1p62;
  const double whole = std::floor(seconds);
  // A double holds today's time to a quarter of a microsecond, so further digits are noise.
  const long microseconds = std::min(std::lround((seconds - whole) * 1e6), 999'999L);
  return {.tv_sec = static_cast<time_t>(std::clamp(whole, -kLimit, kLimit)),
          .tv_nsec = microseconds * 1000};
}

int link_flag(bool follows_link) {
  return follows_link ? 0 : AT_SYMLINK_NOFOLLOW;
}

}  // namespace

Result<void> rename_path(const WritablePath& from, const WritablePath& to) {
  return checked("rename", [&] { return std::rename(from.c_str(), to.c_str()); }, from, to);
}

Result<void> make_link(const WritablePath& existing, const WritablePath& path) {
  return checked("link", [&] { return link(existing.c_str(), path.c_str()); }, existing, path);
}

Result<LinkTarget> LinkTarget::request(Instance& instance, std::string given) {
  const Permissions& permissions = instance.permissions();
  if (!permissions.allows_all(Access::kRead) || !permissions.allows_all(Access::kWrite)) {
    return error("ERR_ACCESS_DENIED",
                 "fs.symlink API requires full fs.read and fs.write permissions.");
  }
  return LinkTarget{DEVIR_TRY(WritablePath::request(instance, std::move(given)))};
}

Result<void> make_symlink(const LinkTarget& target, const WritablePath& path) {
  const std::string text(target.given());
  return checked("symlink", [&] { return symlink(text.c_str(), path.c_str()); }, target, path);
}

Result<void> remove_name(const WritablePath& path) {
  return checked("unlink", [&] { return unlink(path.c_str()); }, path);
}

Result<void> copy_file(const ReadablePath& from, const WritablePath& to, int flags) {
  // libuv truncates even a new file, and ext4 then writes it to disk at once. So libuv gets only
  // what this cannot do: replacing, cloning, files that report no size, and naming an error.
  std::error_code error;
  const bool is_plain = (flags & ~UV_FS_COPYFILE_EXCL) == 0 &&
                        std::filesystem::file_size(from.str(), error) > 0 && !error;
  if (is_plain && std::filesystem::copy_file(from.str(), to.str(), error)) return {};

  uv_fs_t request;
  const int status = uv_fs_copyfile(nullptr, &request, from.c_str(), to.c_str(), flags, nullptr);
  uv_fs_req_cleanup(&request);
  if (status < 0) return system_error(status, "copyfile", from.given(), to.given());
  return {};
}

Result<void> copy_files(const std::vector<ReadablePath>& from, const std::vector<WritablePath>& to,
                        int flags) {
  for (const auto& [source, copy] : std::views::zip(from, to))
    DEVIR_TRY(copy_file(source, copy, flags));
  return {};
}

Result<void> set_mode(const WritablePath& path, uint32_t mode) {
  return checked("chmod", [&] { return chmod(path.c_str(), mode); }, path);
}

Result<void> set_owner(const WritablePath& path, int64_t user, int64_t group, bool follows_link) {
  auto call = [&] {
    return fchownat(AT_FDCWD, path.c_str(), user, group, link_flag(follows_link));
  };
  return checked(follows_link ? "chown" : "lchown", call, path);
}

Result<void> set_times(const WritablePath& path, double accessed, double modified,
                       bool follows_link) {
  const std::array times = {to_timespec(accessed), to_timespec(modified)};
  auto call = [&] {
    return utimensat(AT_FDCWD, path.c_str(), times.data(), link_flag(follows_link));
  };
  return checked(follows_link ? "utime" : "lutime", call, path);
}

Result<void> set_size(const WritablePath& path, int64_t size) {
  auto call = [&] { return open(path.c_str(), O_RDWR | O_CLOEXEC); };
  const Descriptor file(static_cast<int>(DEVIR_TRY(counted("open", call, path))));
  return set_descriptor_size(file.get(), size);
}

Result<void> set_descriptor_mode(ChangeableFile fd, uint32_t mode) {
  return checked("fchmod", [&] { return fchmod(fd, mode); });
}

Result<void> set_descriptor_owner(ChangeableFile fd, int64_t user, int64_t group) {
  return checked("fchown", [&] { return fchown(fd, user, group); });
}

Result<void> set_descriptor_times(ChangeableFile fd, double accessed, double modified) {
  const std::array times = {to_timespec(accessed), to_timespec(modified)};
  return checked("futime", [&] { return futimens(fd, times.data()); });
}

Result<void> set_descriptor_size(OwnFile fd, int64_t size) {
  return checked("ftruncate", [&] { return ftruncate(fd, size); });
}

Result<void> flush_all(OwnFile fd) {
  return checked("fsync", [&] { return fsync(fd); });
}

Result<void> flush_data(OwnFile fd) {
  return checked("fdatasync", [&] { return fdatasync(fd); });
}

}  // namespace devir::fs
