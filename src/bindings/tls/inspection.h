#pragma once

// What a connection has negotiated.

#include <openssl/ssl.h>

#include <memory>
#include <optional>
#include <vector>

#include "bindings/crypto/openssl.h"
#include "support/field.h"

namespace devir::tls {

using SharedCertificate = std::shared_ptr<X509>;

struct Cipher {
  std::string name;
  std::string standard_name;
  std::string version;

  static constexpr std::tuple kFields{Field{"name", &Cipher::name},
                                      Field{"standardName", &Cipher::standard_name},
                                      Field{"version", &Cipher::version}};
};

struct EphemeralKey {
  std::optional<std::string> type;
  std::optional<std::string> name;
  std::optional<int> size;

  static constexpr std::tuple kFields{Field{"type", &EphemeralKey::type},
                                      Field{"name", &EphemeralKey::name},
                                      Field{"size", &EphemeralKey::size}};
};

std::optional<std::string_view> server_name(const SSL* ssl);
std::string_view application_protocol(const SSL* ssl);
std::string_view protocol_version(const SSL* ssl);
std::optional<Cipher> cipher(const SSL* ssl);
bool is_session_reused(const SSL* ssl);
Result<std::optional<Bytes>> session(const SSL* ssl);
std::optional<ByteView> session_ticket(const SSL* ssl);
SharedCertificate own_certificate(const SSL* ssl);

/// The peer's certificate and then its issuers, and whether the last of them issued itself.
std::pair<std::vector<SharedCertificate>, bool> peer_chain(const SSL* ssl);

EphemeralKey ephemeral_key(SSL* ssl);
Result<std::optional<Bytes>> finished_message(const SSL* ssl, bool of_peer);
std::vector<std::string> shared_signature_algorithms(SSL* ssl);
Result<Bytes> export_keying_material(SSL* ssl, uint32_t size, std::string_view label,
                                     std::optional<ByteView> context);

/// An error with a code such as CERT_HAS_EXPIRED, for one of OpenSSL's `X509_V_ERR_` results.
Failure describe_verification(long result);

}  // namespace devir::tls
