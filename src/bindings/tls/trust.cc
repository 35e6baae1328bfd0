#include "bindings/tls/trust.h"

#include <openssl/pem.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "support/read_file.h"

namespace devir::tls {
namespace {

// The bundled OpenSSL would look inside its own prefix.
constexpr const char* kSystemDirectory = "/etc/ssl/certs";
constexpr const char* kSystemFiles[] = {
    "/etc/ssl/certs/ca-certificates.crt",  // Debian, Arch, Alpine
    "/etc/pki/tls/certs/ca-bundle.crt",    // Fedora, RHEL
    "/etc/ssl/ca-bundle.pem",              // SUSE
    "/etc/ssl/cert.pem",
};

std::string find_system_file() {
  auto is_readable = [](const char* path) { return access(path, R_OK) == 0; };
  const auto* found = std::ranges::find_if(kSystemFiles, is_readable);
  return found == std::end(kSystemFiles) ? "" : *found;
}

/// In such a directory OpenSSL reads only the authority that it needs, and not all of them.
bool has_hashed_names(const char* directory) {
  std::error_code error;
  for (std::filesystem::directory_iterator entry(directory, error), end; entry != end;
       entry.increment(error)) {
    if (entry->path().extension() == ".0") return true;
  }
  return false;
}

}  // namespace

Result<Certificates> read_certificates(ByteView pem) {
  const auto source = DEVIR_TRY(crypto::reading_bio(pem));
  Certificates certificates;
  ERR_clear_error();
  while (X509* next =
             PEM_read_bio_X509_AUX(source.get(), nullptr, crypto::supply_passphrase, nullptr)) {
    certificates.emplace_back(next);
  }
  const bool has_ended = ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE;
  if (has_ended && !certificates.empty()) ERR_clear_error();
  return certificates;
}

Trust::Trust(Instance& instance) {
  crypto::initialize_openssl();
  const Environment& environment = instance.environment();
  file_ = environment.variable("SSL_CERT_FILE").value_or("");
  directory_ = environment.variable("SSL_CERT_DIR").value_or("");
  is_file_chosen_ = !file_.empty();
  if (!is_file_chosen_) file_ = find_system_file();
  const std::string extra = environment.variable("NODE_EXTRA_CA_CERTS").value_or("");
  if (!extra.empty()) load_extra(environment.anchor(extra));
}

void Trust::load_extra(const std::string& path) {
  const crypto::ErrorScope errors;
  const auto text = read_whole_file(path.c_str());
  std::string reason = text ? "" : std::generic_category().message(text.error());
  if (text) {
    if (auto certificates = read_certificates(text->view())) extra_ = std::move(*certificates);
    const unsigned long error = ERR_peek_last_error();
    if (error != 0 && ERR_GET_REASON(error) != PEM_R_NO_START_LINE) reason = "damaged certificate";
  }
  if (!reason.empty())
    extra_problem_ = "Ignoring extra certs from `" + path + "`, load failed: " + reason;
}

Result<Certificates> Trust::system() const {
  const crypto::ErrorScope errors;
  const auto text = read_whole_file(file_.c_str());
  return text ? read_certificates(text->view()) : Certificates();
}

Result<StorePointer> Trust::make_store() const {
  const crypto::ErrorScope errors;
  auto store = DEVIR_TRY(crypto::own<StorePointer>(X509_STORE_new()));
  for (const auto& certificate : replacement_ ? *replacement_ : extra_) {
    X509_STORE_add_cert(store.get(), certificate.get());
  }
  if (replacement_) return store;

  if (!directory_.empty()) X509_STORE_load_path(store.get(), directory_.c_str());
  if (!is_file_chosen_ && has_hashed_names(kSystemDirectory)) {
    X509_STORE_load_path(store.get(), kSystemDirectory);
  } else if (!file_.empty()) {
    X509_STORE_load_file(store.get(), file_.c_str());
  }
  return store;
}

Result<X509_STORE*> Trust::shared_store() {
  if (!shared_) shared_ = DEVIR_TRY(make_store());
  return shared_.get();
}

void Trust::replace(Certificates certificates) {
  replacement_ = std::move(certificates);
  shared_.reset();
}

}  // namespace devir::tls
