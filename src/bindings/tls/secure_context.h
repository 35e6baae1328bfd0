#pragma once

#include <openssl/ssl.h>

#include "bindings/tls/trust.h"
#include "engine/wrapper.h"

namespace devir::tls {

using ContextPointer = CPointer<SSL_CTX, SSL_CTX_free>;

/// Keys, authorities and settings for connections: the `context` of a `tls.SecureContext`.
class SecureContext final : public Wrapper {
 public:
  static const WrapperClass kClass;

  explicit SecureContext(ContextPointer context) : context_(std::move(context)) {}

  /// A context that trusts no one yet. A version of zero sets no limit.
  static Result<SecureContext*> create(v8::Isolate* isolate, int min_version, int max_version);

  static Result<Bytes> random_ticket_keys();

  [[nodiscard]] SSL_CTX* raw() const { return context_.get(); }
  [[nodiscard]] const std::string& session_id_context() const { return session_id_context_; }

 private:
  static const Export kMethods[];

  Result<void> use_default_trust(Instance& instance);
  Result<X509_STORE*> own_store(Instance& instance);
  Result<void> add_authority(Instance& instance, X509* certificate);
  Result<void> add_authorities(Instance& instance, Data pem);
  Result<void> add_revocation_list(Instance& instance, Data pem);
  Result<void> allow_partial_chain();
  Result<void> use_chain(X509* leaf, std::span<const crypto::X509Pointer> issuers);
  Result<void> set_certificate(Data pem);
  Result<void> set_key(Data pem, std::optional<Data> passphrase);
  Result<void> load_pkcs12(Instance& instance, ByteView bundle, std::optional<Data> passphrase);
  Result<void> set_min_version(int version);
  Result<void> set_ciphers(const std::string& list);
  Result<void> set_cipher_suites(const std::string& list);
  Result<void> set_signature_algorithms(const std::string& list);
  Result<void> set_groups(const std::string& list);
  Result<int> set_dh_parameters(std::optional<Data> pem);
  void add_options(uint64_t options);
  Result<void> set_session_id_context(std::string id);
  void set_session_timeout(int seconds);
  Result<void> set_ticket_keys(ByteView keys);
  [[nodiscard]] std::vector<std::string> cipher_names() const;
  [[nodiscard]] Result<std::pair<std::optional<Bytes>, std::optional<Bytes>>> identity() const;

  ContextPointer context_;
  std::string session_id_context_;
  bool shares_store_ = false;
};

}  // namespace devir::tls
