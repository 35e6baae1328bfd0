#include "modules/cache_store.h"

#include <dirent.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "support/c_pointer.h"
#include "support/read_file.h"

// An entry is a file named by its key: the content, then a digest of content and key.

namespace devir::modules {
namespace {

constexpr size_t kNameLength = 32;

/// An empty file whose size counts the bytes written since the folder was last measured.
constexpr const char* kTally = "tally";

std::string name_of(const Digest& key) {
  std::array<char, kNameLength + 1> name{};
  std::snprintf(name.data(), name.size(), "%016lx%016lx", key[0], key[1]);
  return name.data();
}

/// The folder may be one that the user chose, with other files in it.
bool is_entry(std::string_view name) {
  return name.size() >= kNameLength && (name.size() == kNameLength || name.ends_with(".new")) &&
         name.find_first_not_of("0123456789abcdef") >= kNameLength;
}

Descriptor open_directory(int base, const char* path) {
  return Descriptor(openat(base, path, O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

}  // namespace

Digest digest_of(ByteView bytes, uint64_t seed) {
  const XXH128_hash_t hash = XXH3_128bits_withSeed(bytes.data(), bytes.size(), seed);
  return {hash.low64, hash.high64};
}

std::optional<CacheStore> CacheStore::open(const std::string& directory, size_t limit) {
  Descriptor folder = open_directory(AT_FDCWD, directory.c_str());
  if (!folder) {
    std::error_code ignored;
    std::filesystem::create_directories(std::filesystem::path(directory).parent_path(), ignored);
    mkdir(directory.c_str(), S_IRWXU);
    folder = open_directory(AT_FDCWD, directory.c_str());
  }
  struct stat status{};
  if (!folder || fstat(folder.get(), &status) != 0) return std::nullopt;
  if (status.st_uid != geteuid() || (status.st_mode & (S_IWGRP | S_IWOTH)) != 0)
    return std::nullopt;
  return CacheStore(std::move(folder), limit);
}

std::optional<Bytes> CacheStore::read(const Digest& key) const {
  auto file = read_whole_file(name_of(key).c_str(), directory_.get());
  if (!file || file->size() <= sizeof(Digest)) return std::nullopt;
  const size_t size = file->size() - sizeof(Digest);
  const Digest expected = digest_of(file->view().first(size), key[0]);
  if (std::memcmp(file->data() + size, expected.data(), sizeof expected) != 0) return std::nullopt;
  if (!file->resize(size)) return std::nullopt;
  return *std::move(file);
}

void CacheStore::write(const Digest& key, ByteView content) {
  const std::string name = name_of(key);
  const std::string draft = name + "." + std::to_string(syscall(SYS_gettid)) + ".new";
  const Descriptor file(openat(directory_.get(), draft.c_str(),
                               O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (!file) return;

  Digest checksum = digest_of(content, key[0]);
  const std::array parts = {iovec{const_cast<uint8_t*>(content.data()), content.size()},
                            iovec{checksum.data(), sizeof checksum}};
  const size_t size = content.size() + sizeof checksum;
  if (std::cmp_equal(writev(file.get(), parts.data(), parts.size()), size) &&
      renameat(directory_.get(), draft.c_str(), directory_.get(), name.c_str()) == 0) {
    bytes_written_ += size;
  } else {
    unlinkat(directory_.get(), draft.c_str(), 0);
  }
}

void CacheStore::trim() {
  if (bytes_written_ == 0) return;
  const Descriptor tally(
      openat(directory_.get(), kTally, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
  struct stat status{};
  if (!tally || fstat(tally.get(), &status) != 0) return;

  // Measuring takes a system call for each entry, so it waits until the folder has grown.
  size_t growth = status.st_size + std::exchange(bytes_written_, 0);
  if (growth > limit_ / 4) {
    remove_oldest();
    growth = 0;
  }
  std::ignore = ftruncate(tally.get(), static_cast<off_t>(growth));
}

void CacheStore::remove_oldest() {
  const CPointer<DIR, closedir> listing(fdopendir(open_directory(directory_.get(), ".").release()));
  if (!listing) return;
  std::vector<std::tuple<time_t, size_t, std::string>> entries;
  while (const dirent* entry = readdir(listing.get())) {
    struct stat status{};
    if (is_entry(entry->d_name) && fstatat(directory_.get(), entry->d_name, &status, 0) == 0) {
      entries.emplace_back(std::max(status.st_atime, status.st_mtime), status.st_size,
                           entry->d_name);
    }
  }

  std::ranges::sort(entries, std::greater());
  size_t total = 0;
  for (const auto& [used, size, name] : entries) {
    total += size;
    if (total > limit_ - (limit_ / 4)) unlinkat(directory_.get(), name.c_str(), 0);
  }
}

}  // namespace devir::modules
