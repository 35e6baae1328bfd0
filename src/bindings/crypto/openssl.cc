#include "bindings/crypto/openssl.h"

#include <openssl/provider.h>

#include <algorithm>
#include <array>

namespace devir::crypto {
namespace {

/// The part of an error's code that names the library it came from.
std::string_view code_prefix(int library) {
  static constexpr auto kPrefixes = std::to_array<std::pair<int, std::string_view>>({
      {ERR_LIB_SSL, "SSL"},
      {ERR_LIB_ASN1, "OSSL_ASN1"},
      {ERR_LIB_BIO, "OSSL_BIO"},
      {ERR_LIB_BN, "OSSL_BN"},
      {ERR_LIB_CRYPTO, "OSSL_CRYPTO"},
      {ERR_LIB_DH, "OSSL_DH"},
      {ERR_LIB_DSA, "OSSL_DSA"},
      {ERR_LIB_EC, "OSSL_EC"},
      {ERR_LIB_EVP, "OSSL_EVP"},
      {ERR_LIB_OSSL_STORE, "OSSL_OSSL_STORE"},
      {ERR_LIB_PEM, "OSSL_PEM"},
      {ERR_LIB_PKCS12, "OSSL_PKCS12"},
      {ERR_LIB_RSA, "OSSL_RSA"},
      {ERR_LIB_SYS, "OSSL_SYS"},
      {ERR_LIB_X509, "OSSL_X509"},
      {ERR_LIB_X509V3, "OSSL_X509V3"},
  });
  const auto* found = std::ranges::find(kPrefixes, library, [](auto row) { return row.first; });
  return found == kPrefixes.end() ? "OSSL" : found->second;
}

std::string code_for(int library, std::string_view reason) {
  std::string code = "ERR_" + std::string(code_prefix(library)) + "_";
  for (const char letter : reason) {
    const bool is_lower = letter >= 'a' && letter <= 'z';
    code += letter == ' ' ? '_' : static_cast<char>(is_lower ? letter - 'a' + 'A' : letter);
  }
  return code;
}

}  // namespace

void initialize_openssl() {
  OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);
}

Failure describe_openssl_error(unsigned long code) {
  std::array<char, 256> message{};
  ERR_error_string_n(code, message.data(), message.size());
  const char* library = ERR_lib_error_string(code);
  const char* reason = ERR_reason_error_string(code);
  if (library == nullptr || reason == nullptr) return error("", message.data());
  return error(code_for(ERR_GET_LIB(code), reason), message.data())
      .with("library", library)
      .with("reason", reason);
}

Failure openssl_error(std::string_view fallback) {
  const ErrorScope errors;
  const unsigned long first = ERR_peek_error();
  if (first == 0) return error("ERR_CRYPTO_OPERATION_FAILED", fallback);
  return describe_openssl_error(first);
}

Result<int> int_size(size_t size) {
  if (!std::in_range<int>(size)) return range_error("ERR_OUT_OF_RANGE", "The input is too big");
  return static_cast<int>(size);
}

Result<BioPointer> reading_bio(ByteView bytes) {
  const int size = DEVIR_TRY(int_size(bytes.size()));
  return own<BioPointer>(BIO_new_mem_buf(start_of(bytes), size));
}

Result<BioPointer> writing_bio() {
  return own<BioPointer>(BIO_new(BIO_s_secmem()));
}

ByteView contents_of(const BioPointer& bio) {
  uint8_t* data = nullptr;
  const long size = BIO_get_mem_data(bio.get(), &data);
  return {data, static_cast<size_t>(size)};
}

int supply_passphrase(char* buffer, int capacity, int /*is_writing*/, void* passphrase) {
  const auto* bytes = static_cast<const ByteView*>(passphrase);
  if (bytes == nullptr || std::cmp_greater(bytes->size(), capacity)) return -1;
  std::ranges::copy(as_text(*bytes), buffer);
  return static_cast<int>(bytes->size());
}

Result<Bignum> to_bignum(ByteView bytes) {
  const int size = DEVIR_TRY(int_size(bytes.size()));
  return own<Bignum>(BN_bin2bn(start_of(bytes), size, nullptr));
}

Result<Bytes> bytes_of(const BIGNUM* number, size_t width) {
  Bytes bytes = DEVIR_TRY(Bytes::allocate(std::max<size_t>(width, BN_num_bytes(number))));
  BN_bn2binpad(number, bytes.data(), static_cast<int>(bytes.size()));
  return bytes;
}

}  // namespace devir::crypto
