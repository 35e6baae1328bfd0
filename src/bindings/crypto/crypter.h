#pragma once

#include <array>
#include <optional>

#include "bindings/crypto/openssl.h"

namespace devir::crypto {

/// Encrypts or decrypts one message with a symmetric cipher, authenticated or not.
class Crypter : Pinned {
 public:
  static constexpr size_t kLargestTag = 16;

  /// The most that `update` adds to the size of its input, and that `finish` writes.
  static constexpr size_t kLargestSurplus = EVP_MAX_BLOCK_LENGTH;

  ~Crypter() { wipe(); }

  Result<void> start(const EVP_CIPHER* cipher, bool encrypts, ByteView key, ByteView iv,
                     std::optional<uint32_t> tag_size);

  /// Forgets the key. Until then another GCM message under it starts in a fraction of the time.
  void wipe();

  // These return false if the cipher has no such setting, or if it is too late for it.
  bool set_padding(bool is_on);
  bool set_text(const char* name, const std::string& value);
  Result<bool> set_tag(ByteView tag);
  Result<bool> add_associated_data(ByteView data, std::optional<uint32_t> message_size);

  /// How much room `update` needs for an input of this size.
  [[nodiscard]] size_t room_for(size_t size) const {
    return size + (has_blocks_ ? kLargestSurplus : 0);
  }

  // These return how much they wrote.
  Result<size_t> update(ByteView input, uint8_t* output);
  Result<size_t> finish(uint8_t* output);

  /// Empty unless an authenticated encryption has finished.
  [[nodiscard]] ByteView tag() const {
    return {tag_.data(), has_tag_ && encrypts_ ? tag_size_ : 0};
  }

 private:
  /// What the context is set up for.
  struct Keying {
    const EVP_CIPHER* cipher = nullptr;
    size_t iv_size = 0;
    size_t key_size = 0;
    std::array<uint8_t, EVP_MAX_KEY_LENGTH> key{};
  };

  [[nodiscard]] bool is_keyed_with(const EVP_CIPHER* cipher, ByteView key, size_t iv_size) const;
  Result<void> set_up(const EVP_CIPHER* cipher, ByteView key, ByteView iv,
                      std::optional<uint32_t> tag_size);
  Result<void> choose_tag_size(std::optional<uint32_t> wanted);
  Result<void> configure_authentication(const EVP_CIPHER* cipher, size_t iv_size,
                                        std::optional<uint32_t> tag_size);
  Result<void> check_message_size(size_t size) const;
  Result<size_t> finish_message(uint8_t* output);
  bool control(int setting, size_t number, const uint8_t* bytes = nullptr);

  CPointer<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> context_{EVP_CIPHER_CTX_new()};
  Keying keying_;
  bool is_running_ = false;
  bool encrypts_ = false;
  bool has_blocks_ = true;
  bool has_input_ = false;
  bool has_tag_ = false;
  /// CCM and SIV check the tag as they decrypt, but the failure belongs to `finish`.
  bool is_forged_ = false;
  int mode_ = 0;
  /// Zero for a cipher that does not authenticate.
  size_t tag_size_ = 0;
  size_t largest_message_ = 0;
  std::array<uint8_t, kLargestTag> tag_{};
};

/// Whether a cipher takes an initialisation vector of this size.
bool accepts_iv_size(const EVP_CIPHER* cipher, size_t size);

}  // namespace devir::crypto
