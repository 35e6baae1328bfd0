// TLS contexts, connections and the default authorities.

#include <openssl/pem.h>

#include "bindings/tls/connection.h"

namespace devir {
namespace tls {
namespace {

Result<std::vector<std::string>> to_pem(const Certificates& certificates) {
  std::vector<std::string> texts;
  for (const auto& certificate : certificates) {
    const auto sink = DEVIR_TRY(crypto::writing_bio());
    DEVIR_TRY(crypto::succeed(PEM_write_bio_X509(sink.get(), certificate.get())));
    texts.emplace_back(as_text(crypto::contents_of(sink)));
  }
  return texts;
}

Result<std::vector<std::string>> system_authorities(Instance& instance) {
  return to_pem(DEVIR_TRY(instance.state<Trust>().system()));
}

Result<std::vector<std::string>> extra_authorities(Instance& instance) {
  return to_pem(instance.state<Trust>().extra());
}

std::optional<std::string> extra_authorities_problem(Instance& instance) {
  return instance.state<Trust>().extra_problem();
}

/// Returns the certificates that it found.
Result<std::vector<std::string>> replace_authorities(Instance& instance,
                                                     const std::vector<Bytes>& sources) {
  const crypto::ErrorScope errors;
  Certificates all;
  for (const Bytes& source : sources) {
    Certificates found = DEVIR_TRY(read_certificates(source.view()));
    const unsigned long last = ERR_peek_last_error();
    if (last != 0 && ERR_GET_REASON(last) != PEM_R_NO_START_LINE) {
      return crypto::describe_openssl_error(last);
    }
    std::ranges::move(found, std::back_inserter(all));
  }
  if (all.empty() && !sources.empty()) {
    return error("ERR_CRYPTO_OPERATION_FAILED",
                 "No valid certificates found in the provided array");
  }
  auto texts = DEVIR_TRY(to_pem(all));
  instance.state<Trust>().replace(std::move(all));
  return texts;
}

constexpr Export kExports[] = {
    function<SecureContext::create>("createContext"),
    function<SecureContext::random_ticket_keys>("randomTicketKeys"),
    function<Connection::create>("createConnection"),
    function<system_authorities>("systemAuthorities"),
    function<extra_authorities>("extraAuthorities"),
    function<extra_authorities_problem>("extraAuthoritiesProblem"),
    function<replace_authorities>("replaceAuthorities"),
};

}  // namespace
}  // namespace tls

extern constexpr Binding tls_binding{tls::kExports};

}  // namespace devir
