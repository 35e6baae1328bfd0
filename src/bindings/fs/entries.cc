#include "bindings/fs/entries.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "bindings/fs/system_call.h"
#include "support/descriptor.h"

namespace devir::fs {

FolderStream open_stream(int parent, const char* path, int flags) {
  Descriptor fd(uninterrupted(
      [&] { return openat(parent, path, O_RDONLY | O_DIRECTORY | O_CLOEXEC | flags); }));
  FolderStream stream(fd ? fdopendir(fd.get()) : nullptr);
  if (stream) (void)fd.release();
  return stream;
}

Result<std::vector<Entry>> read_entries(DIR* stream, size_t most, const char* syscall,
                                        std::string_view path) {
  std::vector<Entry> entries;
  while (entries.size() < most) {
    errno = 0;
    const dirent* entry = readdir(stream);  // NOLINT(*-mt-unsafe): no other thread has the stream.
    if (entry == nullptr && errno != 0) return system_error(errno, syscall, path);
    if (entry == nullptr) break;
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;

    uint8_t type = entry->d_type;
    struct stat status{};
    if (type == DT_UNKNOWN &&
        fstatat(dirfd(stream), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
      type = IFTODT(status.st_mode);
    }
    entries.push_back({.name = std::string(name), .type = type});
  }
  return entries;
}

}  // namespace devir::fs
