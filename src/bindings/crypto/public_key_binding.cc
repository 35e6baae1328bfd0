// What asymmetric keys do: signatures, RSA encryption, key agreement and encapsulation.

#include <openssl/dh.h>
#include <openssl/rsa.h>

#include "bindings/crypto/named_value.h"
#include "bindings/crypto/signature.h"
#include "engine/wrapper.h"
#include "runtime/blocking.h"

namespace devir {
namespace {

using namespace crypto;

enum class RsaOperation : uint8_t {
  kPublicEncrypt,
  kPrivateDecrypt,
  kPrivateEncrypt,
  kPublicDecrypt,
  kLast = kPublicDecrypt,
};

Result<Bytes> apply_rsa(const Key& key, RsaOperation operation, int padding,
                        const NamedValues& settings, Data data) {
  static constexpr std::array kSteps{
      std::pair(&EVP_PKEY_encrypt_init, &EVP_PKEY_encrypt),
      std::pair(&EVP_PKEY_decrypt_init, &EVP_PKEY_decrypt),
      std::pair(&EVP_PKEY_sign_init, &EVP_PKEY_sign),
      std::pair(&EVP_PKEY_verify_recover_init, &EVP_PKEY_verify_recover),
  };
  const auto [begin, apply] = kSteps[std::to_underlying(operation)];
  DEVIR_TRY(int_size(data.size()));
  const KeyContext context = DEVIR_TRY(context_for(key));
  DEVIR_TRY(succeed(begin(context.get())));
  DEVIR_TRY(succeed(EVP_PKEY_CTX_set_rsa_padding(context.get(), padding)));
  if (!settings.empty()) {
    DEVIR_TRY(
        succeed(EVP_PKEY_CTX_set_params(context.get(), DEVIR_TRY(to_parameters(settings)).get())));
  }
  return collect_output([&](uint8_t* output, size_t* size) {
    return apply(context.get(), output, size, start_of(data), data.size());
  });
}

/// On a curve of prime order every point is in the group, so the full check of a peer's key, which
/// costs as much as the agreement, would add nothing to the quick one.
bool has_prime_order(const Key& key) {
  std::array<char, 80> name{};
  if (EVP_PKEY_get_base_id(key.get()) != EVP_PKEY_EC ||
      EVP_PKEY_get_group_name(key.get(), name.data(), name.size(), nullptr) != 1) {
    return false;
  }
  const int curve = OBJ_sn2nid(name.data());
  return curve == NID_X9_62_prime256v1 || curve == NID_secp384r1 || curve == NID_secp521r1 ||
         curve == NID_secp256k1;
}

Result<Secret> agree(const Key& key, const Key& peer) {
  const KeyContext context = DEVIR_TRY(context_for(key));
  DEVIR_TRY(succeed(EVP_PKEY_derive_init(context.get())));
  if (EVP_PKEY_is_a(key.get(), "DH") == 1 || EVP_PKEY_is_a(key.get(), "DHX") == 1) {
    DEVIR_TRY(succeed(EVP_PKEY_CTX_set_dh_pad(context.get(), 1)));
  }
  const bool is_quick = has_prime_order(peer);
  if (is_quick) DEVIR_TRY(succeed(EVP_PKEY_public_check_quick(DEVIR_TRY(context_for(peer)).get())));
  DEVIR_TRY(succeed(EVP_PKEY_derive_set_peer_ex(context.get(), peer.get(), is_quick ? 0 : 1)));
  return Secret(DEVIR_TRY(collect_output([&](uint8_t* output, size_t* size) {
    return EVP_PKEY_derive(context.get(), output, size);
  })));
}

Result<KeyContext> begin_kem(const Key& key, int (*begin)(EVP_PKEY_CTX*, const OSSL_PARAM*)) {
  KeyContext context = DEVIR_TRY(context_for(key));
  DEVIR_TRY(succeed(begin(context.get(), nullptr)));
  if (EVP_PKEY_get_base_id(key.get()) == EVP_PKEY_RSA) {
    DEVIR_TRY(succeed(EVP_PKEY_CTX_set_kem_op(context.get(), OSSL_KEM_PARAM_OPERATION_RSASVE)));
  }
  return context;
}

/// The shared key and its ciphertext.
Result<std::pair<Secret, Bytes>> encapsulate(const Key& key) {
  const KeyContext context = DEVIR_TRY(begin_kem(key, EVP_PKEY_encapsulate_init));
  size_t ciphertext_size = 0;
  size_t secret_size = 0;
  DEVIR_TRY(succeed(
      EVP_PKEY_encapsulate(context.get(), nullptr, &ciphertext_size, nullptr, &secret_size)));
  Bytes ciphertext = DEVIR_TRY(Bytes::allocate(ciphertext_size));
  Bytes secret = DEVIR_TRY(Bytes::allocate(secret_size));
  DEVIR_TRY(succeed(EVP_PKEY_encapsulate(context.get(), ciphertext.data(), &ciphertext_size,
                                         secret.data(), &secret_size)));
  return std::pair(Secret(std::move(secret)), std::move(ciphertext));
}

Result<Secret> decapsulate(const Key& key, Data ciphertext) {
  const KeyContext context = DEVIR_TRY(begin_kem(key, EVP_PKEY_decapsulate_init));
  return Secret(DEVIR_TRY(collect_output([&](uint8_t* output, size_t* size) {
    return EVP_PKEY_decapsulate(context.get(), output, size, start_of(ciphertext),
                                ciphertext.size());
  })));
}

constexpr Export kExports[] = {
    blocking<sign, Lane::kCompute>("sign"),
    blocking<verify, Lane::kCompute>("verify"),
    blocking<apply_rsa, Lane::kCompute>("applyRsa"),
    blocking<agree, Lane::kCompute>("agree"),
    blocking<encapsulate, Lane::kCompute>("encapsulate"),
    blocking<decapsulate, Lane::kCompute>("decapsulate"),
};

}  // namespace

extern constexpr Binding public_key_binding{kExports};

}  // namespace devir
