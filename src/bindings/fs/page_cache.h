#pragma once

// What the kernel can say about files without waiting for a disk or a network. The loop's thread
// asks here first, and sends to the pool only what gets no answer.

#include <sys/stat.h>

#include <optional>
#include <string>

#include "support/bytes.h"
#include "support/descriptor.h"

namespace devir::fs {

/// The most bytes that the loop's thread copies for one call: a few dozen microseconds of work.
constexpr size_t kMostBytesOnLoop = size_t{256} * 1024;

constexpr unsigned kStatusFields = STATX_BASIC_STATS | STATX_BTIME;

struct CachedFile {
  /// Zero, or the errno of a path that is known to lead nowhere.
  int error = 0;
  struct statx status{};
  /// The file system keeps its content in memory, so reading it never waits.
  bool is_in_memory = false;

  [[nodiscard]] bool is_regular() const { return error == 0 && S_ISREG(status.stx_mode); }
};

/// Nothing, unless every step of the path is cached and it ends on a local file system.
std::optional<CachedFile> find_cached(const char* path, bool follows_link = true);
std::optional<CachedFile> find_cached(int fd);

/// As `find_cached`, but only for a regular file, which it opens for reading, or for an error.
std::optional<CachedFile> open_cached(const std::string& path, Descriptor& opened);

/// Fills `buffer` up to the end of a regular file, or leaves the file's position as it is and gives
/// nothing. A negative `position` is the current one.
std::optional<size_t> read_cached(int fd, const CachedFile& file, MutableByteView buffer,
                                  int64_t position);

}  // namespace devir::fs
