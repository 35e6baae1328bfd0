// Key derivation.

#include <openssl/kdf.h>

#include "bindings/crypto/algorithm.h"
#include "bindings/crypto/hasher.h"
#include "bindings/crypto/parameters.h"
#include "bindings/crypto/pbkdf2.h"
#include "runtime/blocking.h"

namespace devir {
namespace {

using namespace crypto;

Result<Bytes> derive_pbkdf2(const Digest& digest, Data password, Data salt, uint32_t iterations,
                            size_t size) {
  Bytes output = DEVIR_TRY(Bytes::allocate(size));
  DEVIR_TRY(pbkdf2(digest.get(), password, salt, iterations, output.span()));
  return output;
}

/// RFC 5869.
Result<Bytes> hkdf(const Digest& digest, Data key, Data salt, Data info, size_t size) {
  const size_t step = EVP_MD_get_size(digest.get());
  if (size > 255 * step) return range_error("ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length");

  Hasher hasher;
  std::array<uint8_t, size_t{2} * EVP_MAX_MD_SIZE> secrets{};
  const MutableByteView extracted = std::span(secrets).first(step);
  const MutableByteView block = std::span(secrets).last(step);
  DEVIR_TRY(hasher.start_keyed(digest.get(), salt));
  DEVIR_TRY(hasher.update(key));
  DEVIR_TRY(hasher.finish(extracted));

  Bytes output = DEVIR_TRY(Bytes::allocate(size));
  uint8_t counter = 1;
  for (size_t done = 0; done < size; done += step, ++counter) {
    DEVIR_TRY(hasher.start_keyed(digest.get(), extracted));
    if (done > 0) DEVIR_TRY(hasher.update(block));
    DEVIR_TRY(hasher.update(info));
    DEVIR_TRY(hasher.update({&counter, 1}));
    DEVIR_TRY(hasher.finish(block));
    std::copy_n(block.begin(), std::min(step, size - done), output.data() + done);
  }
  OPENSSL_cleanse(secrets.data(), secrets.size());
  return output;
}

bool is_small_hkdf(const Digest& /*digest*/, Data key, Data salt, Data info, size_t size) {
  return size <= 256 && key.size() + salt.size() + (info.size() * 16) <= kInlineBytes;
}

struct ScryptCost {
  uint64_t cost;
  uint64_t block_size;
  uint64_t parallelism;
  uint64_t memory_limit;
  static constexpr std::tuple kFields{
      Field{"N", &ScryptCost::cost}, Field{"r", &ScryptCost::block_size},
      Field{"p", &ScryptCost::parallelism}, Field{"maxmem", &ScryptCost::memory_limit}};

  /// Without an output, only checks the parameters.
  [[nodiscard]] Result<void> run(ByteView password, ByteView salt, MutableByteView output) const {
    return succeed(EVP_PBE_scrypt(as_text(password).data(), password.size(), salt.data(),
                                  salt.size(), cost, block_size, parallelism, memory_limit,
                                  output.data(), output.size()));
  }
};

Result<void> check_scrypt(const ScryptCost& cost) {
  const Result<void> checked = cost.run({}, {}, {});
  if (checked) return {};
  return range_error("ERR_CRYPTO_INVALID_SCRYPT_PARAMS",
                     "Invalid scrypt params: " + checked.error().details().message);
}

Result<Bytes> scrypt(Data password, Data salt, const ScryptCost& cost, size_t size) {
  Bytes output = DEVIR_TRY(Bytes::allocate(size));
  if (size > 0) DEVIR_TRY(cost.run(password, salt, output.span()));
  return output;
}

Result<Bytes> argon2(const std::string& variant, Data password, Data salt, Data secret,
                     Data associated_data, uint32_t lanes, uint32_t memory, uint32_t passes,
                     size_t size) {
  const auto kdf = DEVIR_TRY(
      own<CPointer<EVP_KDF, EVP_KDF_free>>(EVP_KDF_fetch(nullptr, variant.c_str(), nullptr)));
  const auto context =
      DEVIR_TRY(own<CPointer<EVP_KDF_CTX, EVP_KDF_CTX_free>>(EVP_KDF_CTX_new(kdf.get())));
  Parameters parameters;
  parameters.bytes(OSSL_KDF_PARAM_PASSWORD, password)
      .bytes(OSSL_KDF_PARAM_SALT, salt)
      .integer(OSSL_KDF_PARAM_ARGON2_LANES, lanes)
      .integer(OSSL_KDF_PARAM_ARGON2_MEMCOST, memory)
      .integer(OSSL_KDF_PARAM_ITER, passes);
  if (!secret.empty()) parameters.bytes(OSSL_KDF_PARAM_SECRET, secret);
  if (!associated_data.empty()) parameters.bytes(OSSL_KDF_PARAM_ARGON2_AD, associated_data);
  const auto list = DEVIR_TRY(parameters.build());
  Bytes output = DEVIR_TRY(Bytes::allocate(size));
  DEVIR_TRY(succeed(EVP_KDF_derive(context.get(), output.data(), size, list.get())));
  return output;
}

constexpr Export kExports[] = {
    blocking<derive_pbkdf2, Lane::kCompute>("pbkdf2"),
    blocking<hkdf, Lane::kCompute, is_small_hkdf>("hkdf"),
    function<check_scrypt>("checkScrypt"),
    blocking<scrypt, Lane::kCompute>("scrypt"),
    blocking<argon2, Lane::kCompute>("argon2"),
};

}  // namespace

extern constexpr Binding kdf_binding{kExports};

}  // namespace devir
