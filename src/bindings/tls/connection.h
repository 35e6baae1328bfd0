#pragma once

#include "bindings/tls/secure_context.h"
#include "bindings/tls/tls_stream.h"

namespace devir::tls {

/// A TLS stream as JavaScript sets it up and inspects it: the `_handle` of a `TLSSocket`.
class Connection final : public TlsStream {
 public:
  static const WrapperClass kClass;

  explicit Connection(Instance& instance) : TlsStream(instance) {}

  static Result<Connection*> create(Instance& instance, SecureContext* context, bool is_server);

  void Trace(cppgc::Visitor* visitor) const override;

 private:
  static const Export kConnectionMethods[];

  /// Makes a method of a function that needs only the `SSL`.
  template <auto Function>
  static constexpr Export ssl_method(const char* name);

  Result<void> use_context(SecureContext* context, std::string_view server_name);
  Result<void> set_protocols(Bytes protocols);
  Result<void> set_session(ByteView der);
  Result<bool> use_pre_shared_keys(v8::Local<v8::Function> source, std::optional<std::string> hint);
  void set_ocsp_response(Bytes response) { negotiation().ocsp_response = std::move(response); }
  void watch_hello() { negotiation().hello_stage = Negotiation::HelloStage::kAwaited; }
  void watch_sessions() { negotiation().reports_sessions = true; }
  void watch_keys() { negotiation().reports_keys = true; }
  void answer_hello();
  Result<void> renegotiate();
  [[nodiscard]] JsResult verify_error() const;

  Callback key_source_;
  std::string session_id_context_;
};

}  // namespace devir::tls
