#include "bindings/crypto/hasher.h"

#include <algorithm>
#include <cstring>

namespace devir::crypto {
namespace {

constexpr uint8_t kInnerPad = 0x36;
constexpr uint8_t kOuterPad = 0x5c;

Failure not_running() {
  return error("ERR_CRYPTO_HASH_FINALIZED", "Digest already called");
}

}  // namespace

Result<void> Hasher::start(const EVP_MD* digest) {
  if (!context_) return out_of_memory();
  wipe_key();
  is_running_ = EVP_DigestInit_ex2(context_.get(), digest, nullptr) == 1;
  return succeed(is_running_ ? 1 : 0);
}

Result<void> Hasher::start_keyed(const EVP_MD* digest, ByteView key) {
  const size_t block_size = EVP_MD_get_block_size(digest);
  if (EVP_MD_xof(digest) != 0 || block_size == 0 || block_size > kLargestBlock) {
    return type_error("ERR_CRYPTO_INVALID_DIGEST", "The digest cannot be used for an HMAC");
  }
  DEVIR_TRY(start(digest));
  block_size_ = block_size;
  if (key.size() <= block_size) {
    std::ranges::copy(key, key_.begin());
  } else {
    DEVIR_TRY(succeed(EVP_Digest(key.data(), key.size(), key_.data(), nullptr, digest, nullptr)));
  }
  return absorb_key(kInnerPad);
}

Result<void> Hasher::copy_from(const Hasher& other) {
  if (!other.is_running_) return not_running();
  if (!context_) return out_of_memory();
  if (&other == this) return {};
  DEVIR_TRY(succeed(EVP_MD_CTX_copy_ex(context_.get(), other.context_.get())));
  is_running_ = true;
  block_size_ = other.block_size_;
  key_ = other.key_;
  return {};
}

Result<void> Hasher::update(ByteView data) {
  if (!is_running_) return not_running();
  return succeed(EVP_DigestUpdate(context_.get(), data.data(), data.size()));
}

Result<void> Hasher::finish(MutableByteView output) {
  if (!std::exchange(is_running_, false)) return not_running();
  EVP_MD_CTX* context = context_.get();
  const EVP_MD* digest = EVP_MD_CTX_get0_md(context);
  if (EVP_MD_xof(digest) != 0) {
    if (output.empty()) return {};
    return succeed(EVP_DigestFinalXOF(context, output.data(), output.size()));
  }
  if (std::cmp_not_equal(output.size(), EVP_MD_get_size(digest))) {
    return describe_openssl_error(ERR_PACK(ERR_LIB_EVP, 0, EVP_R_NOT_XOF_OR_INVALID_LENGTH));
  }
  DEVIR_TRY(succeed(EVP_DigestFinal_ex(context, output.data(), nullptr)));
  if (block_size_ == 0) return {};

  DEVIR_TRY(succeed(EVP_DigestInit_ex2(context, digest, nullptr)));
  DEVIR_TRY(absorb_key(kInnerPad ^ kOuterPad));
  wipe_key();
  DEVIR_TRY(succeed(EVP_DigestUpdate(context, output.data(), output.size())));
  return succeed(EVP_DigestFinal_ex(context, output.data(), nullptr));
}

Result<void> Hasher::absorb_key(uint8_t pad) {
  for (uint8_t& byte : std::span(key_).first(block_size_)) byte ^= pad;
  return succeed(EVP_DigestUpdate(context_.get(), key_.data(), block_size_));
}

void Hasher::wipe_key() {
  if (std::exchange(block_size_, 0) != 0) explicit_bzero(key_.data(), key_.size());
}

}  // namespace devir::crypto
