#include "bindings/crypto/signature.h"

#include <openssl/ec.h>
#include <openssl/rsa.h>

#include <array>

#include "bindings/crypto/parameters.h"

namespace devir::crypto {
namespace {

/// A DSA signature has the same structure.
using SignaturePair = CPointer<ECDSA_SIG, ECDSA_SIG_free>;

/// The size of each of r and s, or zero if the signature is to stay as OpenSSL has it.
size_t concatenated_width(const Key& key, const SignatureScheme& scheme) {
  if (!scheme.is_concatenated) return 0;
  const int type = EVP_PKEY_get_base_id(key.get());
  if (type == EVP_PKEY_EC) return (EVP_PKEY_get_bits(key.get()) + 7) / 8;
  BIGNUM* order = nullptr;
  if (type != EVP_PKEY_DSA ||
      EVP_PKEY_get_bn_param(key.get(), OSSL_PKEY_PARAM_FFC_Q, &order) != 1) {
    return 0;
  }
  return BN_num_bytes(Bignum(order).get());
}

Result<Bytes> concatenate(ByteView der, size_t width) {
  const uint8_t* cursor = der.data();
  const auto pair =
      DEVIR_TRY(own<SignaturePair>(d2i_ECDSA_SIG(nullptr, &cursor, static_cast<long>(der.size()))));
  Bytes output = DEVIR_TRY(Bytes::allocate(2 * width));
  const int size = static_cast<int>(width);
  DEVIR_TRY(succeed(BN_bn2binpad(ECDSA_SIG_get0_r(pair.get()), output.data(), size)));
  DEVIR_TRY(succeed(BN_bn2binpad(ECDSA_SIG_get0_s(pair.get()), output.data() + width, size)));
  return output;
}

Result<Bytes> separate(ByteView concatenated, size_t width) {
  const auto pair = DEVIR_TRY(own<SignaturePair>(ECDSA_SIG_new()));
  Bignum r = DEVIR_TRY(to_bignum(concatenated.first(width)));
  Bignum s = DEVIR_TRY(to_bignum(concatenated.last(width)));
  ECDSA_SIG_set0(pair.get(), r.release(), s.release());
  return to_der(i2d_ECDSA_SIG, pair.get());
}

Result<void> set_padding(EVP_PKEY_CTX* context, const Key& key, const SignatureScheme& scheme) {
  const int type = EVP_PKEY_get_base_id(key.get());
  if (type != EVP_PKEY_RSA && type != EVP_PKEY_RSA_PSS) return {};
  const int padding =
      scheme.padding.value_or(type == EVP_PKEY_RSA ? RSA_PKCS1_PADDING : RSA_PKCS1_PSS_PADDING);
  DEVIR_TRY(succeed(EVP_PKEY_CTX_set_rsa_padding(context, padding)));
  if (padding != RSA_PKCS1_PSS_PADDING || !scheme.salt_length) return {};
  return succeed(EVP_PKEY_CTX_set_rsa_pss_saltlen(context, *scheme.salt_length));
}

Result<KeyContext> begin_with_digest(const Key& key, const SignatureScheme& scheme,
                                     int (*begin)(EVP_PKEY_CTX*)) {
  KeyContext context = DEVIR_TRY(context_for(key));
  DEVIR_TRY(succeed(begin(context.get())));
  DEVIR_TRY(set_padding(context.get(), key, scheme));
  // ECDSA does not depend on which digest it signs, and naming one makes OpenSSL fetch it.
  if (EVP_PKEY_get_base_id(key.get()) == EVP_PKEY_EC) return context;
  DEVIR_TRY(succeed(EVP_PKEY_CTX_set_signature_md(context.get(), scheme.digest.get())));
  return context;
}

Result<DigestContext> begin_with_message(const Key& key, const SignatureScheme& scheme,
                                         decltype(EVP_DigestSignInit_ex) begin) {
  Parameters::List list;
  if (!scheme.context.empty()) {
    Parameters parameters;
    parameters.bytes(OSSL_SIGNATURE_PARAM_CONTEXT_STRING, scheme.context.view());
    if (EVP_PKEY_get_base_id(key.get()) == EVP_PKEY_ED25519) {
      parameters.text(OSSL_SIGNATURE_PARAM_INSTANCE, "Ed25519ctx");
    }
    list = DEVIR_TRY(parameters.build());
  }
  auto context = DEVIR_TRY(own<DigestContext>(EVP_MD_CTX_new()));
  // Without this, finishing works on a copy of the whole context.
  EVP_MD_CTX_set_flags(context.get(), EVP_MD_CTX_FLAG_FINALISE);
  const char* digest = scheme.digest ? EVP_MD_get0_name(scheme.digest.get()) : nullptr;
  EVP_PKEY_CTX* inner = nullptr;
  DEVIR_TRY(succeed(begin(context.get(), &inner, digest, nullptr, nullptr, key.get(), list.get())));
  DEVIR_TRY(set_padding(inner, key, scheme));
  return context;
}

using DigestRoom = std::array<uint8_t, EVP_MAX_MD_SIZE>;

/// Returns whether `data` is a digest, after making it one where that is the faster way to sign.
Result<bool> digest_if_faster(const Key& key, const SignatureScheme& scheme, ByteView& data,
                              DigestRoom& room) {
  if (scheme.is_digested) return true;
  if (!scheme.digest || EVP_MD_xof(scheme.digest.get()) != 0 ||
      EVP_PKEY_get_base_id(key.get()) != EVP_PKEY_EC)
    return false;
  unsigned size = 0;
  DEVIR_TRY(succeed(
      EVP_Digest(data.data(), data.size(), room.data(), &size, scheme.digest.get(), nullptr)));
  data = ByteView(room).first(size);
  return true;
}

Result<Bytes> sign_natively(const Key& key, const SignatureScheme& scheme, ByteView data) {
  if (DigestRoom room; DEVIR_TRY(digest_if_faster(key, scheme, data, room))) {
    const KeyContext context = DEVIR_TRY(begin_with_digest(key, scheme, EVP_PKEY_sign_init));
    return collect_output([&](uint8_t* output, size_t* size) {
      return EVP_PKEY_sign(context.get(), output, size, data.data(), data.size());
    });
  }
  const DigestContext context = DEVIR_TRY(begin_with_message(key, scheme, EVP_DigestSignInit_ex));
  return collect_output([&](uint8_t* output, size_t* size) {
    return EVP_DigestSign(context.get(), output, size, start_of(data), data.size());
  });
}

}  // namespace

Result<Bytes> sign(const Key& key, const SignatureScheme& scheme, Data data) {
  Bytes signature = DEVIR_TRY(sign_natively(key, scheme, data));
  const size_t width = concatenated_width(key, scheme);
  if (width == 0) return signature;
  return concatenate(signature.view(), width);
}

Result<bool> verify(const Key& key, const SignatureScheme& scheme, Data data, ByteView signature) {
  const ErrorScope errors;
  Bytes der;
  if (const size_t width = concatenated_width(key, scheme); width != 0) {
    if (signature.size() != 2 * width) return false;
    der = DEVIR_TRY(separate(signature, width));
    signature = der.view();
  }
  if (DigestRoom room; DEVIR_TRY(digest_if_faster(key, scheme, data, room))) {
    const KeyContext context = DEVIR_TRY(begin_with_digest(key, scheme, EVP_PKEY_verify_init));
    return EVP_PKEY_verify(context.get(), start_of(signature), signature.size(), data.data(),
                           data.size()) == 1;
  }
  const DigestContext context = DEVIR_TRY(begin_with_message(key, scheme, EVP_DigestVerifyInit_ex));
  return EVP_DigestVerify(context.get(), start_of(signature), signature.size(), start_of(data),
                          data.size()) == 1;
}

}  // namespace devir::crypto
