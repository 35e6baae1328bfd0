#pragma once

#include <array>
#include <optional>
#include <string>

#include "support/bytes.h"
#include "support/descriptor.h"

namespace devir::modules {

using Digest = std::array<uint64_t, 2>;

Digest digest_of(ByteView bytes, uint64_t seed);

/// A folder of checksummed entries, private to the user and bounded in size. It never fails: what
/// is damaged is absent, and what cannot be written is dropped. Processes may share it.
class CacheStore {
 public:
  static constexpr size_t kDefaultLimit = size_t{256} << 20;

  /// Makes the folder if need be. Nothing if that fails, or if another user could write to it.
  static std::optional<CacheStore> open(const std::string& directory, size_t limit = kDefaultLimit);

  [[nodiscard]] std::optional<Bytes> read(const Digest& key) const;
  void write(const Digest& key, ByteView content);

  /// After writing: removes the entries that were used longest ago, if the folder is too large.
  void trim();

 private:
  CacheStore(Descriptor directory, size_t limit)
      : directory_(std::move(directory)), limit_(limit) {}

  void remove_oldest();

  Descriptor directory_;
  size_t limit_;
  size_t bytes_written_ = 0;
};

}  // namespace devir::modules
