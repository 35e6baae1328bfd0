#include "bindings/tls/secure_context.h"

#include <openssl/pem.h>
#include <openssl/pkcs12.h>
#include <openssl/rand.h>
#include <openssl/sha.h>
#include <openssl/x509v3.h>

#include <algorithm>
#include <array>

#include "bindings/tls/negotiation.h"

namespace devir::tls {
namespace {

using crypto::own;
using crypto::succeed;

constexpr size_t kTicketNameSize = 16;
constexpr size_t kTicketKeysSize = 48;
constexpr int kFewestDhBits = 1024;

Failure operation_failed(std::string_view message) {
  ERR_clear_error();
  return error("ERR_CRYPTO_OPERATION_FAILED", message);
}

/// A PKCS #12 bundle's failure has only OpenSSL's reason as its message.
Failure pkcs12_error() {
  const unsigned long last = ERR_peek_last_error();
  const unsigned long first = ERR_peek_error();
  ERR_clear_error();
  if (ERR_GET_REASON(first) == ERR_R_UNSUPPORTED || ERR_GET_REASON(last) == ERR_R_UNSUPPORTED) {
    return error("ERR_CRYPTO_UNSUPPORTED_OPERATION", "Unsupported PKCS12 PFX data");
  }
  const char* reason = ERR_reason_error_string(first);
  return error("", reason != nullptr ? reason : "Unable to load PFX certificate");
}

crypto::X509Pointer find_issuer(SSL_CTX* context, X509* certificate) {
  STACK_OF(X509)* chain = nullptr;
  SSL_CTX_get0_chain_certs(context, &chain);
  for (int index = 0; index < sk_X509_num(chain); ++index) {
    X509* candidate = sk_X509_value(chain, index);
    if (X509_check_issued(candidate, certificate) == X509_V_OK) {
      return crypto::X509Pointer(X509_dup(candidate));
    }
  }
  const CPointer<X509_STORE_CTX, X509_STORE_CTX_free> search(X509_STORE_CTX_new());
  X509* issuer = nullptr;
  if (search &&
      X509_STORE_CTX_init(search.get(), SSL_CTX_get_cert_store(context), nullptr, nullptr) == 1) {
    X509_STORE_CTX_get1_issuer(&issuer, search.get(), certificate);
  }
  return crypto::X509Pointer(issuer);
}

}  // namespace

Result<SecureContext*> SecureContext::create(v8::Isolate* isolate, int min_version,
                                             int max_version) {
  crypto::initialize_openssl();
  auto context = DEVIR_TRY(own<ContextPointer>(SSL_CTX_new(TLS_method())));
  SSL_CTX* raw = context.get();
  DEVIR_TRY(succeed(SSL_CTX_set_min_proto_version(raw, min_version)));
  DEVIR_TRY(succeed(SSL_CTX_set_max_proto_version(raw, max_version)));
  // lib/ limits how often a client may renegotiate.
  SSL_CTX_set_options(raw, SSL_OP_NO_SSLv3 | SSL_OP_ALLOW_CLIENT_RENEGOTIATION);
  SSL_CTX_set_mode(raw, SSL_MODE_RELEASE_BUFFERS | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
  // A read returns after each session ticket, so that each is reported while it is current.
  SSL_CTX_clear_mode(raw, SSL_MODE_AUTO_RETRY);
  SSL_CTX_set_session_cache_mode(
      raw, SSL_SESS_CACHE_BOTH | SSL_SESS_CACHE_NO_INTERNAL | SSL_SESS_CACHE_NO_AUTO_CLEAR);
  Negotiation::install_callbacks(raw);
  return make_wrapper<SecureContext>(isolate, std::move(context));
}

Result<void> SecureContext::use_default_trust(Instance& instance) {
  SSL_CTX_set1_cert_store(raw(), DEVIR_TRY(instance.state<Trust>().shared_store()));
  shares_store_ = true;
  return {};
}

Result<X509_STORE*> SecureContext::own_store(Instance& instance) {
  if (shares_store_) {
    SSL_CTX_set_cert_store(raw(), DEVIR_TRY(instance.state<Trust>().make_store()).release());
    shares_store_ = false;
  }
  return SSL_CTX_get_cert_store(raw());
}

Result<void> SecureContext::add_authority(Instance& instance, X509* certificate) {
  DEVIR_TRY(succeed(X509_STORE_add_cert(DEVIR_TRY(own_store(instance)), certificate)));
  return succeed(SSL_CTX_add_client_CA(raw(), certificate));
}

Result<void> SecureContext::add_authorities(Instance& instance, Data pem) {
  const crypto::ErrorScope errors;
  const Certificates certificates = DEVIR_TRY(read_certificates(pem));
  for (const auto& each : certificates) DEVIR_TRY(add_authority(instance, each.get()));
  return {};
}

Result<void> SecureContext::add_revocation_list(Instance& instance, Data pem) {
  const crypto::ErrorScope errors;
  const auto source = DEVIR_TRY(crypto::reading_bio(pem));
  X509_STORE* store = DEVIR_TRY(own_store(instance));
  bool has_any = false;
  while (const CPointer<X509_CRL, X509_CRL_free> list{
      PEM_read_bio_X509_CRL(source.get(), nullptr, crypto::supply_passphrase, nullptr)}) {
    DEVIR_TRY(succeed(X509_STORE_add_crl(store, list.get())));
    has_any = true;
  }
  if (!has_any) return operation_failed("Failed to parse CRL");
  return succeed(X509_STORE_set_flags(store, X509_V_FLAG_CRL_CHECK | X509_V_FLAG_CRL_CHECK_ALL));
}

Result<void> SecureContext::allow_partial_chain() {
  return succeed(X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(raw()), X509_V_FLAG_PARTIAL_CHAIN));
}

Result<void> SecureContext::use_chain(X509* leaf, std::span<const crypto::X509Pointer> issuers) {
  DEVIR_TRY(succeed(SSL_CTX_use_certificate(raw(), leaf)));
  SSL_CTX_clear_chain_certs(raw());
  for (const auto& issuer : issuers)
    DEVIR_TRY(succeed(SSL_CTX_add1_chain_cert(raw(), issuer.get())));
  return {};
}

Result<void> SecureContext::set_certificate(Data pem) {
  const Certificates chain = DEVIR_TRY(read_certificates(pem));
  if (chain.empty() || ERR_peek_error() != 0) return crypto::openssl_error();
  return use_chain(chain.front().get(), std::span(chain).subspan(1));
}

Result<void> SecureContext::set_key(Data pem, std::optional<Data> passphrase) {
  const crypto::ErrorScope errors;
  const auto source = DEVIR_TRY(crypto::reading_bio(pem));
  ByteView secret = passphrase.value_or(Data());
  const auto key = DEVIR_TRY(own<crypto::KeyPointer>(
      PEM_read_bio_PrivateKey(source.get(), nullptr, crypto::supply_passphrase, &secret)));
  return succeed(SSL_CTX_use_PrivateKey(raw(), key.get()));
}

Result<void> SecureContext::load_pkcs12(Instance& instance, ByteView bundle,
                                        std::optional<Data> passphrase) {
  const crypto::ErrorScope errors;
  const auto source = DEVIR_TRY(crypto::reading_bio(bundle));
  const CPointer<PKCS12, PKCS12_free> parsed(d2i_PKCS12_bio(source.get(), nullptr));
  const std::string secret(as_text(passphrase.value_or(Data())));
  EVP_PKEY* raw_key = nullptr;
  X509* raw_leaf = nullptr;
  STACK_OF(X509)* others = nullptr;
  if (!parsed || PKCS12_parse(parsed.get(), secret.c_str(), &raw_key, &raw_leaf, &others) != 1) {
    return pkcs12_error();
  }
  const crypto::KeyPointer key(raw_key);
  const crypto::X509Pointer leaf(raw_leaf);
  Certificates issuers;
  while (X509* other = sk_X509_shift(others)) issuers.emplace_back(other);
  sk_X509_free(others);
  if (!key) return operation_failed("Unable to load private key from PFX data");
  if (!leaf) return operation_failed("Unable to load PFX certificate");

  DEVIR_TRY(use_chain(leaf.get(), issuers));
  DEVIR_TRY(succeed(SSL_CTX_use_PrivateKey(raw(), key.get())));
  for (const auto& issuer : issuers) DEVIR_TRY(add_authority(instance, issuer.get()));
  return {};
}

Result<void> SecureContext::set_min_version(int version) {
  return succeed(SSL_CTX_set_min_proto_version(raw(), version));
}

Result<void> SecureContext::set_ciphers(const std::string& list) {
  const crypto::ErrorScope errors;
  const int status = SSL_CTX_set_cipher_list(raw(), list.c_str());
  // An empty list leaves only TLS 1.3, which is what was meant.
  return list.empty() ? Result<void>() : succeed(status);
}

Result<void> SecureContext::set_cipher_suites(const std::string& list) {
  return succeed(SSL_CTX_set_ciphersuites(raw(), list.c_str()));
}

Result<void> SecureContext::set_signature_algorithms(const std::string& list) {
  return succeed(SSL_CTX_set1_sigalgs_list(raw(), list.c_str()));
}

Result<void> SecureContext::set_groups(const std::string& list) {
  if (SSL_CTX_set1_groups_list(raw(), list.c_str()) == 1) return {};
  return operation_failed("Failed to set ECDH curve");
}

/// Without `pem`, OpenSSL chooses. Returns the parameters' size in bits, or zero.
Result<int> SecureContext::set_dh_parameters(std::optional<Data> pem) {
  const crypto::ErrorScope errors;
  if (!pem) {
    SSL_CTX_set_dh_auto(raw(), 1);
    return 0;
  }
  const auto source = DEVIR_TRY(crypto::reading_bio(*pem));
  crypto::KeyPointer parameters(PEM_read_bio_Parameters(source.get(), nullptr));
  if (!parameters || EVP_PKEY_is_a(parameters.get(), "DH") != 1) return 0;
  const int bits = EVP_PKEY_get_bits(parameters.get());
  if (bits < kFewestDhBits) {
    return type_error("ERR_INVALID_ARG_VALUE", "DH parameter is less than 1024 bits");
  }
  DEVIR_TRY(succeed(SSL_CTX_set0_tmp_dh_pkey(raw(), parameters.get())));
  std::ignore = parameters.release();
  return bits;
}

void SecureContext::add_options(uint64_t options) {
  SSL_CTX_set_options(raw(), options);
}

Result<void> SecureContext::set_session_id_context(std::string id) {
  DEVIR_TRY(succeed(SSL_CTX_set_session_id_context(raw(), as_bytes(id).data(), id.size())));
  session_id_context_ = std::move(id);
  return {};
}

void SecureContext::set_session_timeout(int seconds) {
  SSL_CTX_set_timeout(raw(), seconds);
}

Result<Bytes> SecureContext::random_ticket_keys() {
  Bytes keys = DEVIR_TRY(Bytes::allocate(kTicketKeysSize));
  DEVIR_TRY(succeed(RAND_priv_bytes(keys.data(), kTicketKeysSize)));
  return keys;
}

/// Node's keys are a name and 32 secret bytes, which are stretched to the 64 that OpenSSL takes.
Result<void> SecureContext::set_ticket_keys(ByteView keys) {
  if (keys.size() != kTicketKeysSize) return wrong_type("48 bytes");
  std::array<uint8_t, kTicketNameSize + SHA512_DIGEST_LENGTH> stretched{};
  std::ranges::copy(keys.first(kTicketNameSize), stretched.begin());
  SHA512(keys.data(), keys.size(), &stretched[kTicketNameSize]);
  const long status = SSL_CTX_set_tlsext_ticket_keys(raw(), stretched.data(), stretched.size());
  OPENSSL_cleanse(stretched.data(), stretched.size());
  return succeed(status);
}

std::vector<std::string> SecureContext::cipher_names() const {
  std::vector<std::string> names;
  const auto* ciphers = SSL_CTX_get_ciphers(raw());
  for (int index = 0; index < sk_SSL_CIPHER_num(ciphers); ++index) {
    names.emplace_back(SSL_CIPHER_get_name(sk_SSL_CIPHER_value(ciphers, index)));
  }
  return names;
}

/// The certificate and its issuer, as DER.
Result<std::pair<std::optional<Bytes>, std::optional<Bytes>>> SecureContext::identity() const {
  const crypto::ErrorScope errors;
  std::pair<std::optional<Bytes>, std::optional<Bytes>> result;
  X509* certificate = SSL_CTX_get0_certificate(raw());
  if (certificate == nullptr) return result;
  result.first = DEVIR_TRY(crypto::to_der(i2d_X509, certificate));
  if (const auto issuer = find_issuer(raw(), certificate)) {
    result.second = DEVIR_TRY(crypto::to_der(i2d_X509, issuer.get()));
  }
  return result;
}

// Packages call some of these, so they have Node's names.
constexpr Export SecureContext::kMethods[] = {
    method<&SecureContext::use_default_trust>("addRootCerts"),
    method<&SecureContext::add_authorities>("addCACert"),
    method<&SecureContext::add_revocation_list>("addCRL"),
    method<&SecureContext::allow_partial_chain>("allowPartialChain"),
    method<&SecureContext::set_certificate>("setCert"),
    method<&SecureContext::set_key>("setKey"),
    method<&SecureContext::load_pkcs12>("loadPKCS12"),
    method<&SecureContext::set_min_version>("setMinVersion"),
    method<&SecureContext::set_ciphers>("setCiphers"),
    method<&SecureContext::set_cipher_suites>("setCipherSuites"),
    method<&SecureContext::set_signature_algorithms>("setSigalgs"),
    method<&SecureContext::set_groups>("setECDHCurve"),
    method<&SecureContext::set_dh_parameters>("setDHParam"),
    method<&SecureContext::add_options>("setOptions"),
    method<&SecureContext::set_session_id_context>("setSessionIdContext"),
    method<&SecureContext::set_session_timeout>("setSessionTimeout"),
    method<&SecureContext::set_ticket_keys>("setTicketKeys"),
    method<&SecureContext::cipher_names>("cipherNames"),
    method<&SecureContext::identity>("identity"),
};

const WrapperClass SecureContext::kClass{.name = "SecureContext", .methods = kMethods};

}  // namespace devir::tls
