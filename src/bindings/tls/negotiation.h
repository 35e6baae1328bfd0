#pragma once

#include <openssl/ssl.h>

#include <functional>
#include <optional>
#include <vector>

#include "bindings/crypto/openssl.h"
#include "support/field.h"

namespace devir::tls {

using SessionPointer = CPointer<SSL_SESSION, SSL_SESSION_free>;

/// What a TLS stream tells JavaScript besides `ByteStream::Event`. lib/internal/tls/events.js
/// numbers them alike.
enum class TlsEvent : uint8_t {
  kSecure = 16,
  kFailure,
  kHello,
  kSession,
  kKeyLog,
  kOcspResponse,
  kRenegotiation,
};

/// What a client asks for.
struct Hello {
  std::string server_name;
  Bytes session_id;
  Bytes protocols;
  bool has_ticket = false;
  bool wants_ocsp = false;

  static constexpr std::tuple kFields{
      Field{"servername", &Hello::server_name}, Field{"sessionId", &Hello::session_id},
      Field{"protocols", &Hello::protocols}, Field{"hasTicket", &Hello::has_ticket},
      Field{"wantsOcsp", &Hello::wants_ocsp}};
};

struct PreSharedKey {
  Bytes key;
  std::string identity;

  static constexpr std::tuple kFields{Field{"psk", &PreSharedKey::key},
                                      Field{"identity", &PreSharedKey::identity}};
};

/// One connection's answers to OpenSSL's callbacks, and what those have reported. JavaScript hears
/// of it once OpenSSL has returned, and a handshake that needs its answer is paused meanwhile.
struct Negotiation {
  struct Notice {
    TlsEvent event;
    std::optional<Bytes> data;
    std::optional<Bytes> id;
  };

  enum class HelloStage : uint8_t { kUnwatched, kAwaited, kPaused };

  /// Given the peer's hint or identity, and the longest key and identity.
  using KeySource = std::function<std::optional<PreSharedKey>(const char*, unsigned, unsigned)>;

  static void install_callbacks(SSL_CTX* context);
  void bind(SSL* ssl) { SSL_set_app_data(ssl, this); }
  void use_pre_shared_keys(SSL* ssl, KeySource source);

  HelloStage hello_stage = HelloStage::kUnwatched;
  Bytes protocols;  ///< A server's, in ALPN's format and in order of preference.
  std::optional<Bytes> ocsp_response;
  SessionPointer stored_session;
  KeySource key_source;
  bool reports_sessions = false;
  bool reports_keys = false;

  std::vector<Notice> notices;
  std::optional<Hello> hello;
  bool has_finished_once = false;
  bool has_used_pre_shared_key = false;
};

}  // namespace devir::tls
