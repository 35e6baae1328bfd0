#include "bindings/fs/content.h"

#include <sys/uio.h>

#include <algorithm>
#include <climits>

#include "bindings/fs/page_cache.h"
#include "bindings/fs/system_call.h"

namespace devir::fs {
namespace {

/// A whole-file operation looks for its cancellation after this many bytes.
constexpr size_t kBytesPerCall = size_t{8} * 1024 * 1024;
constexpr size_t kLargestFile = INT32_MAX;

Result<void> check_cancellation(const OptionalCancellation& cancellation, const char* syscall) {
  if (cancellation && **cancellation) return system_error(ECANCELED, syscall);
  return {};
}

Failure too_large(size_t size) {
  return range_error("ERR_FS_FILE_TOO_LARGE",
                     "File size (" + std::to_string(size) + ") is greater than 2 GiB");
}

/// The buffer may have shrunk since lib/ checked the range.
template <class Byte>
std::span<Byte> part_of(std::span<Byte> buffer, size_t offset, size_t length) {
  buffer = buffer.subspan(std::min(offset, buffer.size()));
  return buffer.first(std::min(length, buffer.size()));
}

/// Gives no descriptor for a file that is open already.
Result<Descriptor> open_if_path(const FileArgument& file, uint32_t mode) {
  if (!file.path) return Descriptor();
  const Path& path = *file.path;
  auto call = [&] { return open(path.c_str(), file.flags | O_CLOEXEC, mode); };
  return Descriptor(static_cast<int>(DEVIR_TRY(counted("open", call, path))));
}

Result<Bytes> read_to_end(int fd, const OptionalCancellation& cancellation) {
  struct stat status{};
  DEVIR_TRY(checked("fstat", [&] { return fstat(fd, &status); }));
  // A pipe, or a file of /proc, has no size and is read until it ends.
  const size_t known_size = S_ISREG(status.st_mode) ? status.st_size : 0;
  if (known_size > kLargestFile) return too_large(known_size);

  constexpr size_t kFirstGuess = size_t{64} * 1024;
  Bytes content = DEVIR_TRY(Bytes::allocate(known_size > 0 ? known_size : kFirstGuess));
  size_t used = 0;
  for (;;) {
    DEVIR_TRY(check_cancellation(cancellation, "read"));
    const size_t count = DEVIR_TRY(read_into({fd}, content.span(), used, kBytesPerCall, -1));
    used += count;
    if (count == 0 || used == known_size) break;
    if (used > kLargestFile) return too_large(used);
    if (used == content.size()) DEVIR_TRY(content.resize(used * 2));
  }
  if (used != content.size()) DEVIR_TRY(content.resize(used));
  return content;
}

}  // namespace

Result<Descriptor> open_file(const FileToRead& file, uint32_t mode) {
  if (!file.path) return wrong_type("a path");
  return open_if_path(file, mode);
}

bool opens_at_once(const FileToRead& file, uint32_t /*mode*/) {
  if (!file.path || file.changes_file()) return false;
  const auto found = find_cached(file.path->c_str());
  return found && (found->error != 0 || found->is_regular());
}

Result<size_t> read_into(FileNumber file, MutableByteView buffer, size_t offset, size_t length,
                         int64_t position) {
  const MutableByteView room = part_of(buffer, offset, length);
  return counted("read", [&] {
    return position < 0 ? read(file.fd, room.data(), room.size())
                        : pread(file.fd, room.data(), room.size(), position);
  });
}

std::optional<Result<size_t>> cached_read_into(FileNumber file, MutableByteView buffer,
                                               size_t offset, size_t length, int64_t position) {
  if (length > kMostBytesOnLoop) return std::nullopt;
  const auto found = find_cached(file.fd);
  if (!found || !found->is_regular()) return std::nullopt;
  return read_cached(file.fd, *found, part_of(buffer, offset, length), position);
}

Result<size_t> write_data(FileNumber file, Data data, int64_t position) {
  // As in libuv, a short write goes on, and an error after some bytes waits for the next call.
  size_t written = 0;
  do {
    const ByteView rest = data.subspan(written);
    const ssize_t count = uninterrupted([&] {
      return position < 0 ? write(file.fd, rest.data(), rest.size())
                          : pwrite(file.fd, rest.data(), rest.size(), position + written);
    });
    if (count < 0 && written == 0) return last_error("write");
    if (count <= 0) break;
    written += count;
  } while (written < data.size());
  return written;
}

Result<size_t> write_part(FileNumber file, ByteView buffer, size_t offset, size_t length,
                          int64_t position) {
  return write_data(file, {part_of(buffer, offset, length)}, position);
}

Result<size_t> write_buffers(FileNumber file, const std::vector<HeldBytes>& buffers,
                             int64_t position) {
  std::vector<iovec> vectors;
  vectors.reserve(buffers.size());
  for (const HeldBytes& buffer : buffers) {
    const MutableByteView bytes = buffer.span();
    if (!bytes.empty()) vectors.push_back({.iov_base = bytes.data(), .iov_len = bytes.size()});
  }

  size_t written = 0;
  for (std::span rest(vectors); !rest.empty();) {
    const int batch = static_cast<int>(std::min<size_t>(rest.size(), IOV_MAX));
    const ssize_t count = uninterrupted([&] {
      return position < 0 ? writev(file.fd, rest.data(), batch)
                          : pwritev(file.fd, rest.data(), batch, position + written);
    });
    if (count < 0 && written == 0) return last_error("write");
    if (count <= 0) break;
    written += count;

    size_t done = count;
    for (; !rest.empty() && rest.front().iov_len <= done; rest = rest.subspan(1)) {
      done -= rest.front().iov_len;
    }
    if (done > 0) {
      rest.front().iov_base = static_cast<char*>(rest.front().iov_base) + done;
      rest.front().iov_len -= done;
    }
  }
  return written;
}

Result<Content> read_file(const FileToRead& file, Encoding encoding,
                          const OptionalCancellation& cancellation) {
  constexpr uint32_t kModeIfCreated = 0666;
  const Descriptor opened = DEVIR_TRY(open_if_path(file, kModeIfCreated));
  return Content{{DEVIR_TRY(read_to_end(opened ? opened.get() : file.fd, cancellation)), encoding}};
}

std::optional<Result<Content>> cached_read_file(const FileToRead& file, Encoding encoding,
                                                const OptionalCancellation& /*cancellation*/) {
  if (!file.path || file.flags != O_RDONLY) return std::nullopt;
  Descriptor opened;
  const auto found = open_cached(file.path->str(), opened);
  if (!found) return std::nullopt;
  if (found->error != 0)
    return Result<Content>(system_error(found->error, "open", file.path->given()));
  const size_t size = found->status.stx_size;
  if (size > kMostBytesOnLoop) return std::nullopt;

  auto content = Bytes::allocate(size);
  if (!content || read_cached(opened.get(), *found, content->span(), 0) != size)
    return std::nullopt;
  return Content{{*std::move(content), encoding}};
}

Result<void> write_file(const FileToWrite& file, Data data, uint32_t mode, bool flushes,
                        const OptionalCancellation& cancellation) {
  DEVIR_TRY(check_cancellation(cancellation, "open"));
  Descriptor opened = DEVIR_TRY(open_if_path(file, mode));
  const int fd = opened ? opened.get() : file.fd;
  size_t written = 0;
  do {
    DEVIR_TRY(check_cancellation(cancellation, "write"));
    written += DEVIR_TRY(write_part({fd}, data, written, kBytesPerCall, -1));
  } while (written < data.size());
  if (flushes) DEVIR_TRY(checked("fsync", [&] { return fsync(fd); }));
  // A network file system may report a failed write only now.
  if (opened && close(opened.release()) != 0 && errno != EINTR) return last_error("close");
  return {};
}

}  // namespace devir::fs
