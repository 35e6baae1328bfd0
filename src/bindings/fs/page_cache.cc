#include "bindings/fs/page_cache.h"

#include <fcntl.h>
#include <sys/sysmacros.h>
#include <sys/uio.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <unordered_map>
#include <vector>

#include "support/descriptor.h"
#include "support/read_file.h"

namespace devir::fs {
namespace {

// From Linux 5.12, which is newer than the oldest headers that devir builds with.
constexpr long kOpenat2 = 437;
constexpr uint64_t kResolveCached = 0x20;
constexpr unsigned kMountIdField = 0x1000;
constexpr size_t kMountIdOffset = 0x90;

struct OpenHow {
  uint64_t flags;
  uint64_t mode;
  uint64_t resolve;
};

Descriptor open_if_cached(const char* path, int flags) {
  const OpenHow how{
      .flags = static_cast<uint64_t>(flags | O_CLOEXEC), .mode = 0, .resolve = kResolveCached};
  return Descriptor(static_cast<int>(syscall(kOpenat2, AT_FDCWD, path, &how, sizeof how)));
}

enum class Storage : uint8_t { kUnknown, kLocalDisk, kMemory };

Storage storage_of_type(std::string_view type) {
  constexpr std::array<std::string_view, 11> kOnDisk = {"ext4",    "ext3",  "ext2",    "xfs",
                                                        "btrfs",   "zfs",   "f2fs",    "bcachefs",
                                                        "overlay", "erofs", "squashfs"};
  if (type == "tmpfs" || type == "ramfs") return Storage::kMemory;
  return std::ranges::contains(kOnDisk, type) ? Storage::kLocalDisk : Storage::kUnknown;
}

/// Reads the mount table, because asking a file system for its type waits for its server.
Storage find_storage(uint64_t mount) {
  const auto table = read_whole_file("/proc/self/mountinfo");
  if (!table) return Storage::kUnknown;
  const std::string prefix = std::to_string(mount) + ' ';
  for (const auto range : std::views::split(as_text(table->view()), '\n')) {
    const std::string_view line(range);
    const size_t separator = line.find(" - ");
    if (!line.starts_with(prefix) || separator == std::string_view::npos) continue;
    const std::string_view type = line.substr(separator + 3);
    return storage_of_type(type.substr(0, type.find(' ')));
  }
  return Storage::kUnknown;
}

Storage storage_of(const struct statx& status) {
  if ((status.stx_mask & kMountIdField) == 0) return Storage::kUnknown;
  uint64_t mount = 0;
  std::copy_n(reinterpret_cast<const char*>(&status) + kMountIdOffset, sizeof mount,
              reinterpret_cast<char*>(&mount));

  // Mount numbers are reused, so the device is part of the key.
  thread_local std::unordered_map<uint64_t, Storage> known;
  const uint64_t key = mount << 32U ^ makedev(status.stx_dev_major, status.stx_dev_minor);
  const auto [entry, is_new] = known.try_emplace(key);
  if (is_new) entry->second = find_storage(mount);
  return entry->second;
}

}  // namespace

std::optional<CachedFile> find_cached(int fd) {
  CachedFile file;
  if (statx(fd, "", AT_EMPTY_PATH | AT_STATX_DONT_SYNC, kStatusFields, &file.status) != 0) {
    return std::nullopt;
  }
  const Storage storage = storage_of(file.status);
  if (storage == Storage::kUnknown) return std::nullopt;
  file.is_in_memory = storage == Storage::kMemory;
  return file;
}

std::optional<CachedFile> find_cached(const char* path, bool follows_link) {
  // O_PATH does not open the file itself, which for a pipe or a device would have effects.
  const Descriptor file = open_if_cached(path, O_PATH | (follows_link ? 0 : O_NOFOLLOW));
  if (file) return find_cached(file.get());
  if (errno == ENOENT || errno == ENOTDIR) return CachedFile{.error = errno};
  return std::nullopt;
}

std::optional<CachedFile> open_cached(const std::string& path, Descriptor& opened) {
  // A path that led to a regular file the last time is opened without a look beforehand.
  constexpr size_t kRemembered = 4096;
  thread_local std::vector<size_t> regular_paths(kRemembered);
  const size_t hash = std::hash<std::string>()(path);
  size_t& remembered = regular_paths[hash % kRemembered];
  if (std::exchange(remembered, 0) != hash) {
    const auto found = find_cached(path.c_str());
    if (found && found->error != 0) return found;
    if (!found || !found->is_regular()) return std::nullopt;
  }

  opened = open_if_cached(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY);
  const auto found = opened ? find_cached(opened.get()) : std::nullopt;
  if (!found || !found->is_regular()) return std::nullopt;
  remembered = hash;
  return found;
}

std::optional<size_t> read_cached(int fd, const CachedFile& file, MutableByteView buffer,
                                  int64_t position) {
  // With O_DIRECT, RWF_NOWAIT still waits for the disk; such a read is always of aligned memory.
  constexpr uintptr_t kSector = 512;
  const bool is_aligned = reinterpret_cast<uintptr_t>(buffer.data()) % kSector == 0;
  if (is_aligned && (fcntl(fd, F_GETFL) & O_DIRECT) != 0) return std::nullopt;

  const iovec vector{.iov_base = buffer.data(), .iov_len = buffer.size()};
  const ssize_t count = preadv2(fd, &vector, 1, position, file.is_in_memory ? 0 : RWF_NOWAIT);
  if (count < 0) return std::nullopt;
  if (std::cmp_equal(count, buffer.size())) return count;

  // A short read has met either the end of the file or a page that is not cached.
  const int64_t end = position < 0 ? lseek(fd, 0, SEEK_CUR) : position + count;
  if (std::cmp_greater_equal(end, file.status.stx_size)) return count;
  if (position < 0) lseek(fd, -count, SEEK_CUR);
  return std::nullopt;
}

}  // namespace devir::fs
