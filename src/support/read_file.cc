#include "support/read_file.h"

#include <sys/stat.h>

#include "support/descriptor.h"

namespace devir {

std::expected<Bytes, int> read_whole_file(const char* path, int directory) {
  const Descriptor file(
      uninterrupted([&] { return openat(directory, path, O_RDONLY | O_CLOEXEC); }));
  struct stat status{};
  if (!file || fstat(file.get(), &status) != 0) return std::unexpected(errno);

  // A pipe, or a file of /proc, has no size and is read to its end.
  constexpr size_t kStep = size_t{64} * 1024;
  const auto known_size = static_cast<size_t>(status.st_size);
  Bytes content;
  size_t used = 0;
  while (known_size == 0 || used < known_size) {
    if (used == content.size() && !content.resize(known_size > 0 ? known_size : used * 2 + kStep)) {
      return std::unexpected(ENOMEM);
    }
    const ssize_t count = uninterrupted(
        [&] { return read(file.get(), content.data() + used, content.size() - used); });
    if (count < 0) return std::unexpected(errno);
    if (count == 0) break;
    used += count;
  }
  if (!content.resize(used)) return std::unexpected(ENOMEM);
  return content;
}

}  // namespace devir
