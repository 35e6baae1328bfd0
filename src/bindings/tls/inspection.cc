#include "bindings/tls/inspection.h"

#include <openssl/x509v3.h>

#include <array>

namespace devir::tls {
namespace {

SharedCertificate share(X509* certificate) {
  if (certificate == nullptr) return nullptr;
  X509_up_ref(certificate);
  return {certificate, X509_free};
}

std::string_view signature_name(int nid) {
  switch (nid) {
    case EVP_PKEY_RSA:
      return "RSA";
    case EVP_PKEY_RSA_PSS:
      return "RSA-PSS";
    case EVP_PKEY_DSA:
      return "DSA";
    case EVP_PKEY_EC:
      return "ECDSA";
    case NID_ED25519:
      return "Ed25519";
    case NID_ED448:
      return "Ed448";
    default:
      return OBJ_nid2sn(nid) != nullptr ? OBJ_nid2sn(nid) : "UNDEF";
  }
}

std::string_view verification_code(long result) {
#define DEVIR_CODE(name)  \
  case X509_V_ERR_##name: \
    return #name
  switch (result) {
    DEVIR_CODE(UNABLE_TO_GET_ISSUER_CERT);
    DEVIR_CODE(UNABLE_TO_GET_CRL);
    DEVIR_CODE(UNABLE_TO_DECRYPT_CERT_SIGNATURE);
    DEVIR_CODE(UNABLE_TO_DECRYPT_CRL_SIGNATURE);
    DEVIR_CODE(UNABLE_TO_DECODE_ISSUER_PUBLIC_KEY);
    DEVIR_CODE(CERT_SIGNATURE_FAILURE);
    DEVIR_CODE(CRL_SIGNATURE_FAILURE);
    DEVIR_CODE(CERT_NOT_YET_VALID);
    DEVIR_CODE(CERT_HAS_EXPIRED);
    DEVIR_CODE(CRL_NOT_YET_VALID);
    DEVIR_CODE(CRL_HAS_EXPIRED);
    DEVIR_CODE(ERROR_IN_CERT_NOT_BEFORE_FIELD);
    DEVIR_CODE(ERROR_IN_CERT_NOT_AFTER_FIELD);
    DEVIR_CODE(ERROR_IN_CRL_LAST_UPDATE_FIELD);
    DEVIR_CODE(ERROR_IN_CRL_NEXT_UPDATE_FIELD);
    DEVIR_CODE(OUT_OF_MEM);
    DEVIR_CODE(DEPTH_ZERO_SELF_SIGNED_CERT);
    DEVIR_CODE(SELF_SIGNED_CERT_IN_CHAIN);
    DEVIR_CODE(UNABLE_TO_GET_ISSUER_CERT_LOCALLY);
    DEVIR_CODE(UNABLE_TO_VERIFY_LEAF_SIGNATURE);
    DEVIR_CODE(CERT_CHAIN_TOO_LONG);
    DEVIR_CODE(CERT_REVOKED);
    DEVIR_CODE(INVALID_CA);
    DEVIR_CODE(PATH_LENGTH_EXCEEDED);
    DEVIR_CODE(INVALID_PURPOSE);
    DEVIR_CODE(CERT_UNTRUSTED);
    DEVIR_CODE(CERT_REJECTED);
    DEVIR_CODE(HOSTNAME_MISMATCH);
    default:
      return "UNSPECIFIED";
  }
#undef DEVIR_CODE
}

}  // namespace

std::optional<std::string_view> server_name(const SSL* ssl) {
  const char* name = SSL_get_servername(ssl, TLSEXT_NAMETYPE_host_name);
  if (name == nullptr) return std::nullopt;
  return name;
}

std::string_view application_protocol(const SSL* ssl) {
  const uint8_t* name = nullptr;
  unsigned size = 0;
  SSL_get0_alpn_selected(ssl, &name, &size);
  return as_text({name, size});
}

std::string_view protocol_version(const SSL* ssl) {
  return SSL_get_version(ssl);
}

std::optional<Cipher> cipher(const SSL* ssl) {
  const SSL_CIPHER* current = SSL_get_current_cipher(ssl);
  if (current == nullptr) return std::nullopt;
  return Cipher{.name = SSL_CIPHER_get_name(current),
                .standard_name = SSL_CIPHER_standard_name(current),
                .version = SSL_CIPHER_get_version(current)};
}

bool is_session_reused(const SSL* ssl) {
  return SSL_session_reused(ssl) == 1;
}

Result<std::optional<Bytes>> session(const SSL* ssl) {
  const SSL_SESSION* current = SSL_get_session(ssl);
  if (current == nullptr) return std::nullopt;
  return DEVIR_TRY(crypto::to_der(i2d_SSL_SESSION, current));
}

std::optional<ByteView> session_ticket(const SSL* ssl) {
  const SSL_SESSION* current = SSL_get_session(ssl);
  const uint8_t* ticket = nullptr;
  size_t size = 0;
  if (current != nullptr) SSL_SESSION_get0_ticket(current, &ticket, &size);
  if (ticket == nullptr) return std::nullopt;
  return ByteView(ticket, size);
}

SharedCertificate own_certificate(const SSL* ssl) {
  return share(SSL_get_certificate(ssl));
}

std::pair<std::vector<SharedCertificate>, bool> peer_chain(const SSL* ssl) {
  const crypto::ErrorScope errors;
  X509* leaf = SSL_get0_peer_certificate(ssl);
  if (leaf == nullptr) return {};
  std::vector chain{share(leaf)};
  const STACK_OF(X509)* verified = SSL_get0_verified_chain(ssl);
  for (int index = 1; index < sk_X509_num(verified); ++index) {
    chain.push_back(share(sk_X509_value(verified, index)));
  }
  const bool ends_in_root = X509_check_issued(chain.back().get(), chain.back().get()) == X509_V_OK;
  return {std::move(chain), ends_in_root};
}

EphemeralKey ephemeral_key(SSL* ssl) {
  const crypto::ErrorScope errors;
  EVP_PKEY* raw = nullptr;
  if (SSL_get_peer_tmp_key(ssl, &raw) != 1) return {};
  const crypto::KeyPointer key(raw);
  const int type = EVP_PKEY_get_id(raw);
  const int size = EVP_PKEY_get_bits(raw);
  if (type == EVP_PKEY_DH) return {.type = "DH", .name = {}, .size = size};
  if (type == EVP_PKEY_X25519 || type == EVP_PKEY_X448) {
    return {.type = "ECDH", .name = OBJ_nid2sn(type), .size = size};
  }
  std::array<char, 80> curve{};
  if (EVP_PKEY_get_group_name(raw, curve.data(), curve.size(), nullptr) == 1) {
    return {.type = "ECDH", .name = curve.data(), .size = size};
  }
  const char* group = SSL_get0_group_name(ssl);
  if (group == nullptr) return {};
  return {.type = "TLSGroup", .name = group, .size = {}};
}

Result<std::optional<Bytes>> finished_message(const SSL* ssl, bool of_peer) {
  std::array<uint8_t, EVP_MAX_MD_SIZE> message{};
  const size_t size =
      (of_peer ? SSL_get_peer_finished : SSL_get_finished)(ssl, message.data(), message.size());
  if (size == 0 || size > message.size()) return std::nullopt;
  return DEVIR_TRY(Bytes::copy(ByteView(message).first(size)));
}

std::vector<std::string> shared_signature_algorithms(SSL* ssl) {
  std::vector<std::string> names;
  int signature = 0;
  int hash = 0;
  for (int index = 0;
       SSL_get_shared_sigalgs(ssl, index, &signature, &hash, nullptr, nullptr, nullptr) > 0;
       ++index) {
    names.push_back(std::string(signature_name(signature)) + '+' + OBJ_nid2sn(hash));
  }
  return names;
}

Result<Bytes> export_keying_material(SSL* ssl, uint32_t size, std::string_view label,
                                     std::optional<ByteView> context) {
  Bytes material = DEVIR_TRY(Bytes::allocate(size));
  const ByteView extra = context.value_or(ByteView());
  DEVIR_TRY(crypto::succeed(SSL_export_keying_material(ssl, material.data(), size, label.data(),
                                                       label.size(), crypto::start_of(extra),
                                                       extra.size(), context ? 1 : 0)));
  return material;
}

Failure describe_verification(long result) {
  return error(verification_code(result), X509_verify_cert_error_string(result));
}

}  // namespace devir::tls
