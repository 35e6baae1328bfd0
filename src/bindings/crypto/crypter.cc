#include "bindings/crypto/crypter.h"

#include "bindings/crypto/parameters.h"

namespace devir::crypto {
namespace {

constexpr size_t kLargestInput = INT_MAX - Crypter::kLargestSurplus;

bool authenticates(const EVP_CIPHER* cipher) {
  const int mode = EVP_CIPHER_get_mode(cipher);
  // TLS's stitched CBC and HMAC ciphers have the flag too.
  return (EVP_CIPHER_get_flags(cipher) & EVP_CIPH_FLAG_AEAD_CIPHER) != 0 &&
         mode != EVP_CIPH_CBC_MODE;
}

bool takes_one_update(int mode) {
  return mode == EVP_CIPH_CCM_MODE || mode == EVP_CIPH_SIV_MODE || mode == EVP_CIPH_GCM_SIV_MODE;
}

bool accepts_tag_size(int mode, size_t size) {
  if (size == 0 || size > Crypter::kLargestTag) return false;
  if (mode == EVP_CIPH_GCM_MODE) return size == 4 || size == 8 || size >= 12;  // SP 800-38D.
  if (mode == EVP_CIPH_CCM_MODE) return size >= 4 && size % 2 == 0;
  return !takes_one_update(mode) || size == Crypter::kLargestTag;
}

Failure invalid_iv() {
  return type_error("ERR_CRYPTO_INVALID_IV", "Invalid initialization vector");
}

Failure invalid_tag_size(size_t size) {
  return type_error("ERR_CRYPTO_INVALID_AUTH_TAG",
                    "Invalid authentication tag length: " + std::to_string(size));
}

Failure failure_or(std::string_view message) {
  return ERR_peek_error() == 0 ? error("", message) : openssl_error();
}

Failure cannot_update() {
  return failure_or("Trying to add data in unsupported state");
}

Failure not_authentic() {
  ERR_clear_error();
  return error("", "Unsupported state or unable to authenticate data");
}

}  // namespace

bool accepts_iv_size(const EVP_CIPHER* cipher, size_t size) {
  switch (EVP_CIPHER_get_mode(cipher)) {
    case EVP_CIPH_GCM_MODE:
      return size >= 1 && size <= 128;
    case EVP_CIPH_CCM_MODE:
      return size >= 7 && size <= 13;
    case EVP_CIPH_OCB_MODE:
      return size >= 1 && size <= 15;
    default:
      return std::cmp_equal(size, EVP_CIPHER_get_iv_length(cipher));
  }
}

Result<void> Crypter::start(const EVP_CIPHER* cipher, bool encrypts, ByteView key, ByteView iv,
                            std::optional<uint32_t> tag_size) {
  if (!context_) return out_of_memory();
  is_running_ = has_input_ = has_tag_ = is_forged_ = false;
  encrypts_ = encrypts;
  if (is_keyed_with(cipher, key, iv.size())) {
    DEVIR_TRY(choose_tag_size(tag_size));
    DEVIR_TRY(succeed(EVP_CipherInit_ex2(context_.get(), nullptr, nullptr, iv.data(),
                                         encrypts ? 1 : 0, nullptr)));
  } else {
    wipe();
    DEVIR_TRY(set_up(cipher, key, iv, tag_size));
  }
  is_running_ = true;
  return {};
}

bool Crypter::is_keyed_with(const EVP_CIPHER* cipher, ByteView key, size_t iv_size) const {
  return cipher == keying_.cipher && iv_size == keying_.iv_size && key.size() == keying_.key_size &&
         CRYPTO_memcmp(key.data(), keying_.key.data(), key.size()) == 0;
}

void Crypter::wipe() {
  is_running_ = false;
  EVP_CIPHER_CTX_reset(context_.get());
  OPENSSL_cleanse(keying_.key.data(), keying_.key_size);
  keying_.cipher = nullptr;
}

Result<void> Crypter::set_up(const EVP_CIPHER* cipher, ByteView key, ByteView iv,
                             std::optional<uint32_t> tag_size) {
  mode_ = EVP_CIPHER_get_mode(cipher);
  has_blocks_ = EVP_CIPHER_get_block_size(cipher) > 1;
  tag_size_ = 0;
  largest_message_ = kLargestInput;
  if (!accepts_iv_size(cipher, iv.size())) return invalid_iv();

  EVP_CIPHER_CTX* context = context_.get();
  const int direction = encrypts_ ? 1 : 0;
  DEVIR_TRY(succeed(EVP_CipherInit_ex2(context, cipher, nullptr, nullptr, direction, nullptr)));
  if (authenticates(cipher)) DEVIR_TRY(configure_authentication(cipher, iv.size(), tag_size));
  if (std::cmp_not_equal(key.size(), EVP_CIPHER_get_key_length(cipher))) {
    const ErrorScope errors;
    const bool is_variable = (EVP_CIPHER_get_flags(cipher) & EVP_CIPH_VARIABLE_LENGTH) != 0;
    if (!is_variable || key.empty() ||
        EVP_CIPHER_CTX_set_key_length(context, DEVIR_TRY(int_size(key.size()))) != 1) {
      return range_error("ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length");
    }
  }
  const uint8_t* vector = iv.empty() ? nullptr : iv.data();
  DEVIR_TRY(succeed(EVP_CipherInit_ex2(context, nullptr, key.data(), vector, direction, nullptr)));
  // In GCM a new vector resets all else.
  if (mode_ == EVP_CIPH_GCM_MODE && key.size() <= keying_.key.size()) {
    keying_ = {.cipher = cipher, .iv_size = iv.size(), .key_size = key.size()};
    std::ranges::copy(key, keying_.key.begin());
  }
  return {};
}

Result<void> Crypter::choose_tag_size(std::optional<uint32_t> wanted) {
  tag_size_ = wanted.value_or(kLargestTag);
  if (!accepts_tag_size(mode_, tag_size_)) return invalid_tag_size(tag_size_);
  return {};
}

Result<void> Crypter::configure_authentication(const EVP_CIPHER* cipher, size_t iv_size,
                                               std::optional<uint32_t> tag_size) {
  // A context for CCM starts with another size than the one that its cipher states.
  const bool has_usual_iv =
      mode_ != EVP_CIPH_CCM_MODE && std::cmp_equal(iv_size, EVP_CIPHER_get_iv_length(cipher));
  if (!has_usual_iv && !control(EVP_CTRL_AEAD_SET_IVLEN, iv_size)) return invalid_iv();
  DEVIR_TRY(choose_tag_size(tag_size));
  // In these modes the size of the tag is an input to the encryption.
  if ((mode_ == EVP_CIPH_CCM_MODE || mode_ == EVP_CIPH_OCB_MODE) &&
      !control(EVP_CTRL_AEAD_SET_TAG, tag_size_)) {
    return invalid_tag_size(tag_size_);
  }
  if (mode_ == EVP_CIPH_CCM_MODE && iv_size >= 12) {
    largest_message_ = (size_t{1} << (8 * (15 - iv_size))) - 1;
  }
  return {};
}

bool Crypter::control(int setting, size_t number, const uint8_t* bytes) {
  // NOLINTNEXTLINE(*-const-cast): one parameter serves to read and to write.
  auto* data = const_cast<uint8_t*>(bytes);
  if (EVP_CIPHER_CTX_ctrl(context_.get(), setting, static_cast<int>(number), data) > 0) return true;
  ERR_clear_error();
  return false;
}

bool Crypter::set_padding(bool is_on) {
  const ErrorScope errors;
  return is_running_ && EVP_CIPHER_CTX_set_padding(context_.get(), is_on ? 1 : 0) == 1;
}

bool Crypter::set_text(const char* name, const std::string& value) {
  const ErrorScope errors;
  const auto list = Parameters().text(name, value.c_str()).build();
  return is_running_ && list &&
         OSSL_PARAM_locate_const(EVP_CIPHER_CTX_settable_params(context_.get()), name) != nullptr &&
         EVP_CIPHER_CTX_set_params(context_.get(), list->get()) == 1;
}

Result<bool> Crypter::set_tag(ByteView tag) {
  if (!is_running_ || tag_size_ == 0 || encrypts_ || has_tag_) return false;
  if (tag.size() != tag_size_) return invalid_tag_size(tag.size());
  has_tag_ = control(EVP_CTRL_AEAD_SET_TAG, tag.size(), tag.data());
  return has_tag_;
}

Result<void> Crypter::check_message_size(size_t size) const {
  if (size <= largest_message_) return {};
  return range_error("ERR_CRYPTO_INVALID_MESSAGELEN", "Invalid message length");
}

Result<bool> Crypter::add_associated_data(ByteView data, std::optional<uint32_t> message_size) {
  if (!is_running_ || tag_size_ == 0) return false;
  const int size = DEVIR_TRY(int_size(data.size()));
  int written = 0;
  bool succeeded = true;
  if (mode_ == EVP_CIPH_CCM_MODE) {
    if (!message_size) {
      return type_error("ERR_MISSING_ARGS",
                        "options.plaintextLength required for CCM mode with AAD");
    }
    DEVIR_TRY(check_message_size(*message_size));
    succeeded = EVP_CipherUpdate(context_.get(), nullptr, &written, nullptr,
                                 static_cast<int>(*message_size)) == 1;
  }
  succeeded =
      succeeded && EVP_CipherUpdate(context_.get(), nullptr, &written, start_of(data), size) == 1;
  if (!succeeded) ERR_clear_error();
  return succeeded;
}

Result<size_t> Crypter::update(ByteView input, uint8_t* output) {
  if (!is_running_ || (has_input_ && takes_one_update(mode_))) return cannot_update();
  DEVIR_TRY(check_message_size(input.size()));
  has_input_ = true;
  int written = 0;
  if (EVP_CipherUpdate(context_.get(), output, &written, start_of(input),
                       static_cast<int>(input.size())) == 1) {
    return written;
  }
  if (encrypts_ || !takes_one_update(mode_)) return cannot_update();
  ERR_clear_error();
  is_forged_ = true;
  return 0;
}

Result<size_t> Crypter::finish(uint8_t* output) {
  if (!is_running_) return error("ERR_CRYPTO_INVALID_STATE", "Invalid state");
  Result<size_t> written = finish_message(output);
  is_running_ = false;
  if (!written || keying_.cipher == nullptr) wipe();
  return written;
}

Result<size_t> Crypter::finish_message(uint8_t* output) {
  if (takes_one_update(mode_) && !has_input_) DEVIR_TRY(update({}, output));
  const bool checks_tag = tag_size_ != 0 && !encrypts_;
  if (checks_tag && (!has_tag_ || is_forged_)) return not_authentic();
  if (checks_tag && mode_ == EVP_CIPH_CCM_MODE) return 0;

  int written = 0;
  if (EVP_CipherFinal_ex(context_.get(), output, &written) != 1) {
    return checks_tag ? not_authentic() : failure_or("Unsupported state");
  }
  if (tag_size_ != 0 && encrypts_) {
    has_tag_ = control(EVP_CTRL_AEAD_GET_TAG, tag_size_, tag_.data());
    if (!has_tag_) return not_authentic();
  }
  return written;
}

}  // namespace devir::crypto
