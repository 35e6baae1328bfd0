#include "bindings/tls/negotiation.h"

#include <algorithm>

namespace devir::tls {
namespace {

Negotiation& negotiation_of(const SSL* ssl) {
  return *static_cast<Negotiation*>(SSL_get_app_data(ssl));
}

Bytes copy_of(ByteView bytes) {
  return Bytes::copy(bytes).value_or(Bytes());
}

/// The body of one of the hello's extensions, without its first `header` bytes.
std::optional<ByteView> extension(SSL* ssl, unsigned type, size_t header) {
  const uint8_t* data = nullptr;
  size_t size = 0;
  if (SSL_client_hello_get0_ext(ssl, type, &data, &size) != 1 || size < header) return std::nullopt;
  return ByteView(data, size).subspan(header);
}

int on_client_hello(SSL* ssl, int* /*alert*/, void* /*unused*/) {
  Negotiation& self = negotiation_of(ssl);
  if (self.hello_stage == Negotiation::HelloStage::kUnwatched) return SSL_CLIENT_HELLO_SUCCESS;
  if (self.hello_stage == Negotiation::HelloStage::kPaused) return SSL_CLIENT_HELLO_RETRY;
  // The length of the list, then the type and the length of its one name.
  constexpr size_t kNameHeader = 5;
  constexpr size_t kListHeader = 2;
  auto body = [&](unsigned type, size_t header) {
    return extension(ssl, type, header).value_or(ByteView());
  };
  const uint8_t* id = nullptr;
  const size_t id_size = SSL_client_hello_get0_session_id(ssl, &id);
  self.hello = Hello{
      .server_name = std::string(as_text(body(TLSEXT_TYPE_server_name, kNameHeader))),
      .session_id = copy_of({id, id_size}),
      .protocols = copy_of(body(TLSEXT_TYPE_application_layer_protocol_negotiation, kListHeader)),
      .has_ticket = !body(TLSEXT_TYPE_session_ticket, 0).empty(),
      .wants_ocsp = extension(ssl, TLSEXT_TYPE_status_request, 0).has_value(),
  };
  self.hello_stage = Negotiation::HelloStage::kPaused;
  return SSL_CLIENT_HELLO_RETRY;
}

int on_server_name(SSL* /*ssl*/, int* /*alert*/, void* /*unused*/) {
  return SSL_TLSEXT_ERR_OK;  // Has the name recorded in the session.
}

int select_protocol(SSL* ssl, const uint8_t** chosen, uint8_t* chosen_size, const uint8_t* offered,
                    unsigned offered_size, void* /*unused*/) {
  const Bytes& ours = negotiation_of(ssl).protocols;
  if (ours.empty()) return SSL_TLSEXT_ERR_NOACK;
  const int outcome = SSL_select_next_proto(const_cast<uint8_t**>(chosen), chosen_size, ours.data(),
                                            ours.size(), offered, offered_size);
  return outcome == OPENSSL_NPN_NEGOTIATED ? SSL_TLSEXT_ERR_OK : SSL_TLSEXT_ERR_ALERT_FATAL;
}

int on_status(SSL* ssl, void* /*unused*/) {
  Negotiation& self = negotiation_of(ssl);
  if (SSL_is_server(ssl) == 0) {
    const uint8_t* data = nullptr;
    const long size = SSL_get_tlsext_status_ocsp_resp(ssl, &data);
    auto& notice = self.notices.emplace_back(TlsEvent::kOcspResponse);
    if (data != nullptr && size > 0) notice.data = copy_of({data, static_cast<size_t>(size)});
    return 1;
  }
  if (!self.ocsp_response) return SSL_TLSEXT_ERR_NOACK;
  const size_t size = self.ocsp_response->size();
  SSL_set_tlsext_status_ocsp_resp(ssl, OPENSSL_memdup(self.ocsp_response->data(), size), size);
  return SSL_TLSEXT_ERR_OK;
}

int on_new_session(SSL* ssl, SSL_SESSION* session) {
  Negotiation& self = negotiation_of(ssl);
  if (!self.reports_sessions) return 0;
  unsigned id_size = 0;
  const uint8_t* id = SSL_SESSION_get_id(session, &id_size);
  if (auto der = crypto::to_der(i2d_SSL_SESSION, session)) {
    self.notices.emplace_back(TlsEvent::kSession, std::move(*der), copy_of({id, id_size}));
  }
  return 0;
}

SSL_SESSION* find_session(SSL* ssl, const uint8_t* /*id*/, int /*size*/, int* add_reference) {
  *add_reference = 0;
  return negotiation_of(ssl).stored_session.release();
}

/// A ticket that works is not replaced, which makes resuming cheaper.
SSL_TICKET_RETURN on_ticket(SSL* /*ssl*/, SSL_SESSION* /*session*/, const uint8_t* /*key_name*/,
                            size_t /*size*/, SSL_TICKET_STATUS status, void* /*unused*/) {
  const bool is_good = status == SSL_TICKET_SUCCESS || status == SSL_TICKET_SUCCESS_RENEW;
  return is_good ? SSL_TICKET_RETURN_USE : SSL_TICKET_RETURN_IGNORE_RENEW;
}

void on_key(const SSL* ssl, const char* line) {
  Negotiation& self = negotiation_of(ssl);
  if (!self.reports_keys) return;
  self.notices.emplace_back(TlsEvent::kKeyLog, copy_of(as_bytes(std::string(line) + '\n')));
}

void on_progress(const SSL* ssl, int where, int /*result*/) {
  if ((where & (SSL_CB_HANDSHAKE_START | SSL_CB_HANDSHAKE_DONE)) == 0) return;
  Negotiation& self = negotiation_of(ssl);
  if ((where & SSL_CB_HANDSHAKE_START) != 0) {
    if (self.has_finished_once) self.notices.emplace_back(TlsEvent::kRenegotiation);
  } else if (SSL_renegotiate_pending(ssl) == 0) {
    self.has_finished_once = true;
    self.notices.emplace_back(TlsEvent::kSecure);
  }
}

unsigned find_client_key(SSL* ssl, const char* hint, char* identity, unsigned longest_identity,
                         uint8_t* key, unsigned longest_key) {
  Negotiation& self = negotiation_of(ssl);
  const auto found = self.key_source(hint, longest_key, longest_identity);
  if (!found || found->key.size() > longest_key) return 0;
  if (identity != nullptr) {
    if (found->identity.size() > longest_identity) return 0;
    *std::ranges::copy(found->identity, identity).out = '\0';
  }
  std::ranges::copy(found->key.view(), key);
  self.has_used_pre_shared_key = true;
  return found->key.size();
}

unsigned find_server_key(SSL* ssl, const char* identity, uint8_t* key, unsigned longest_key) {
  return find_client_key(ssl, identity, nullptr, 0, key, longest_key);
}

}  // namespace

void Negotiation::install_callbacks(SSL_CTX* context) {
  SSL_CTX_set_client_hello_cb(context, on_client_hello, nullptr);
  SSL_CTX_set_tlsext_servername_callback(context, on_server_name);
  SSL_CTX_set_alpn_select_cb(context, select_protocol, nullptr);
  SSL_CTX_set_tlsext_status_cb(context, on_status);
  SSL_CTX_sess_set_new_cb(context, on_new_session);
  SSL_CTX_sess_set_get_cb(context, find_session);
  SSL_CTX_set_session_ticket_cb(context, nullptr, on_ticket, nullptr);
  SSL_CTX_set_keylog_callback(context, on_key);
  SSL_CTX_set_info_callback(context, on_progress);
}

void Negotiation::use_pre_shared_keys(SSL* ssl, KeySource source) {
  key_source = std::move(source);
  SSL_set_psk_client_callback(ssl, find_client_key);
  SSL_set_psk_server_callback(ssl, find_server_key);
}

}  // namespace devir::tls
