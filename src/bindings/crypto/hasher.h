#pragma once

#include <array>

#include "bindings/crypto/openssl.h"

namespace devir::crypto {

/// Computes a digest or an HMAC (RFC 2104). Starting it again allocates nothing.
class Hasher : Pinned {
 public:
  Hasher() = default;
  ~Hasher() { wipe_key(); }

  Result<void> start(const EVP_MD* digest);
  Result<void> start_keyed(const EVP_MD* digest, ByteView key);
  Result<void> copy_from(const Hasher& other);
  Result<void> update(ByteView data);

  /// `output` has the digest's size, or any size if the digest is an extendable-output function.
  Result<void> finish(MutableByteView output);

 private:
  /// That of SHAKE128.
  static constexpr size_t kLargestBlock = 168;

  Result<void> absorb_key(uint8_t pad);
  void wipe_key();

  DigestContext context_{EVP_MD_CTX_new()};
  bool is_running_ = false;
  /// Zero unless there is a key.
  size_t block_size_ = 0;
  std::array<uint8_t, kLargestBlock> key_{};
};

}  // namespace devir::crypto
