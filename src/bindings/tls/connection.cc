#include "bindings/tls/connection.h"

#include <openssl/sha.h>

#include "bindings/tls/inspection.h"

namespace devir::tls {
namespace {

using crypto::succeed;

/// The result is kept for `verify_error`, and JavaScript decides.
int accept_any(int /*is_valid*/, X509_STORE_CTX* /*context*/) {
  return 1;
}

void set_verify_mode(SSL* ssl, bool requests_certificate, bool requires_it) {
  int mode = SSL_VERIFY_NONE;
  if (requests_certificate && SSL_is_server(ssl) != 0) {
    mode = SSL_VERIFY_PEER | (requires_it ? SSL_VERIFY_FAIL_IF_NO_PEER_CERT : 0);
  }
  SSL_set_verify(ssl, mode, accept_any);
}

Result<void> set_server_name(SSL* ssl, const std::string& name) {
  return succeed(SSL_set_tlsext_host_name(ssl, name.c_str()));
}

void request_ocsp(SSL* ssl) {
  SSL_set_tlsext_status_type(ssl, TLSEXT_STATUSTYPE_ocsp);
}

bool set_largest_record(SSL* ssl, int size) {
  return SSL_set_max_send_fragment(ssl, size) == 1;
}

void trace_to_stderr(SSL* ssl) {
  SSL_set_msg_callback(ssl, [](int is_write, int version, int type, const void* data, size_t size,
                               SSL* traced, void* /*unused*/) {
    const crypto::BioPointer out(BIO_new_fp(stderr, BIO_NOCLOSE));
    ERR_set_mark();
    if (out) SSL_trace(is_write, version, type, data, size, traced, out.get());
    ERR_pop_to_mark();
  });
}

/// A key that was offered may still have been passed over.
bool rests_on_key(const SSL* ssl) {
  if (SSL_version(ssl) >= TLS1_3_VERSION) return SSL_session_reused(ssl) == 1;
  const SSL_CIPHER* current = SSL_get_current_cipher(ssl);
  return current != nullptr && SSL_CIPHER_get_auth_nid(current) == NID_auth_psk;
}

/// The arguments of `Function` after its first.
template <class Return, class First, class... Rest>
Arguments<Rest...> later_arguments_of(Return (*)(First, Rest...));

}  // namespace

Result<Connection*> Connection::create(Instance& instance, SecureContext* context, bool is_server) {
  auto* connection = DEVIR_TRY(make_wrapper<Connection>(instance.isolate(), instance));
  DEVIR_TRY(connection->initialize(context->raw(), is_server));
  connection->session_id_context_ = context->session_id_context();
  set_verify_mode(DEVIR_TRY(connection->ssl()), false, false);
  return connection;
}

void Connection::Trace(cppgc::Visitor* visitor) const {
  TlsStream::Trace(visitor);
  visitor->Trace(key_source_);
}

Result<void> Connection::use_context(SecureContext* context, std::string_view server_name) {
  SSL* raw = DEVIR_TRY(ssl());
  if (is_inside_openssl()) return error("ERR_TLS_INVALID_STATE", "The handshake is under way");
  if (SSL_set_SSL_CTX(raw, context->raw()) == nullptr) return crypto::openssl_error();
  // A session for one name must not skip the checks of another name's authorities.
  const std::string scope = session_id_context_ + '/' + std::string(server_name);
  std::array<uint8_t, SHA256_DIGEST_LENGTH> id{};
  SHA256(as_bytes(scope).data(), scope.size(), id.data());
  return succeed(SSL_set_session_id_context(raw, id.data(), id.size()));
}

Result<void> Connection::set_protocols(Bytes protocols) {
  SSL* raw = DEVIR_TRY(ssl());
  if (SSL_is_server(raw) == 0 &&
      SSL_set_alpn_protos(raw, protocols.data(), protocols.size()) != 0) {
    return crypto::openssl_error("The list of protocols is malformed");
  }
  negotiation().protocols = std::move(protocols);
  return {};
}

Result<void> Connection::set_session(ByteView der) {
  SSL* raw = DEVIR_TRY(ssl());
  const crypto::ErrorScope errors;
  const uint8_t* cursor = der.data();
  SessionPointer session(d2i_SSL_SESSION(nullptr, &cursor, static_cast<long>(der.size())));
  // A session that cannot be used only costs a full handshake.
  if (SSL_is_server(raw) != 0) {
    negotiation().stored_session = std::move(session);
  } else if (session && SSL_in_before(raw) != 0) {
    return succeed(SSL_set_session(raw, session.get()));
  }
  return {};
}

/// Returns false if the hint is refused.
Result<bool> Connection::use_pre_shared_keys(v8::Local<v8::Function> source,
                                             std::optional<std::string> hint) {
  SSL* raw = DEVIR_TRY(ssl());
  const crypto::ErrorScope errors;
  key_source_.set(instance().isolate(), source);
  auto ask = [this](const char* name, unsigned longest_key, unsigned longest_identity) {
    std::optional<PreSharedKey> found;
    instance().enter([&]() -> Result<void> {
      v8::Isolate* isolate = instance().isolate();
      const auto text = name == nullptr ? std::nullopt : std::optional<std::string>(name);
      const auto answer =
          DEVIR_TRY(key_source_.invoke(isolate, text, longest_key, longest_identity));
      found = DEVIR_TRY(from_js<std::optional<PreSharedKey>>(isolate, answer));
      return {};
    });
    return found;
  };
  negotiation().use_pre_shared_keys(raw, ask);
  return !hint || SSL_use_psk_identity_hint(raw, hint->c_str()) == 1;
}

void Connection::answer_hello() {
  negotiation().hello_stage = Negotiation::HelloStage::kUnwatched;
  schedule();
}

Result<void> Connection::renegotiate() {
  SSL* raw = DEVIR_TRY(ssl());
  if (is_inside_openssl()) return error("ERR_TLS_INVALID_STATE", "The handshake is under way");
  DEVIR_TRY(succeed(SSL_renegotiate(raw)));
  restart_handshake();
  return {};
}

JsResult Connection::verify_error() const {
  const SSL* raw = DEVIR_TRY(ssl());
  long result = X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT;
  if (SSL_get0_peer_certificate(raw) != nullptr) {
    result = SSL_get_verify_result(raw);
  } else if (negotiation().has_used_pre_shared_key && rests_on_key(raw)) {
    result = X509_V_OK;
  }
  if (result == X509_V_OK) return v8::Undefined(instance().isolate());
  return make_error(instance().isolate(), describe_verification(result));
}

template <auto Function>
constexpr Export Connection::ssl_method(const char* name) {
  auto callback = [](const CallInfo& info) {
    decltype(later_arguments_of(Function)) arguments;
    if (auto loaded = arguments.load(info); !loaded) {
      return throw_failure(info.GetIsolate(), loaded.error());
    }
    const auto raw =
        static_cast<Connection*>(unwrap_checked(info.GetIsolate(), info.This()))->ssl();
    if (raw) respond(info, arguments.pass_to(Function, *raw));
  };
  return {.name = name, .callback = callback};
}

constexpr Export Connection::kConnectionMethods[] = {
    method<&Connection::attach_transport>("attach"),
    method<&Connection::begin>("begin"),
    method<&Connection::use_context>("useContext"),
    method<&Connection::set_protocols>("setProtocols"),
    method<&Connection::set_session>("setSession"),
    method<&Connection::use_pre_shared_keys>("usePreSharedKeys"),
    method<&Connection::set_ocsp_response>("setOcspResponse"),
    method<&Connection::watch_hello>("watchHello"),
    method<&Connection::watch_sessions>("watchSessions"),
    method<&Connection::watch_keys>("watchKeys"),
    method<&Connection::answer_hello>("answerHello"),
    method<&Connection::renegotiate>("renegotiate"),
    method<&Connection::verify_error>("verifyError"),
    ssl_method<set_verify_mode>("setVerifyMode"),
    ssl_method<set_server_name>("setServername"),
    ssl_method<request_ocsp>("requestOcsp"),
    ssl_method<set_largest_record>("setMaxSendFragment"),
    ssl_method<trace_to_stderr>("enableTrace"),
    ssl_method<server_name>("getServername"),
    ssl_method<application_protocol>("applicationProtocol"),
    ssl_method<protocol_version>("getProtocol"),
    ssl_method<cipher>("getCipher"),
    ssl_method<is_session_reused>("isSessionReused"),
    ssl_method<session>("getSession"),
    ssl_method<session_ticket>("getTLSTicket"),
    ssl_method<own_certificate>("ownCertificate"),
    ssl_method<peer_chain>("peerChain"),
    ssl_method<ephemeral_key>("ephemeralKey"),
    ssl_method<finished_message>("finishedMessage"),
    ssl_method<shared_signature_algorithms>("getSharedSigalgs"),
    ssl_method<export_keying_material>("exportKeyingMaterial"),
};

const WrapperClass Connection::kClass{
    .name = "TlsConnection", .methods = kConnectionMethods, .base = &ByteStream::kClass};

}  // namespace devir::tls
