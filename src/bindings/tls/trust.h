#pragma once

#include <optional>
#include <vector>

#include "bindings/crypto/openssl.h"
#include "runtime/instance.h"

namespace devir::tls {

using Certificates = std::vector<crypto::X509Pointer>;
using StorePointer = CPointer<X509_STORE, X509_STORE_free>;

/// Reads certificates until the text ends or one is damaged, which leaves an OpenSSL error.
Result<Certificates> read_certificates(ByteView pem);

/// The authorities that an instance trusts unless it is told otherwise: the system's, or those of
/// SSL_CERT_FILE and SSL_CERT_DIR, and those of NODE_EXTRA_CA_CERTS.
class Trust {
 public:
  explicit Trust(Instance& instance);

  /// The store that contexts share, and must not change.
  Result<X509_STORE*> shared_store();
  [[nodiscard]] Result<StorePointer> make_store() const;

  /// Trusts these and no others from now on.
  void replace(Certificates certificates);

  [[nodiscard]] Result<Certificates> system() const;
  [[nodiscard]] const Certificates& extra() const { return extra_; }

  /// Why NODE_EXTRA_CA_CERTS could not be read, if it could not.
  [[nodiscard]] const std::optional<std::string>& extra_problem() const { return extra_problem_; }

 private:
  void load_extra(const std::string& path);

  std::string file_;
  std::string directory_;
  bool is_file_chosen_ = false;
  Certificates extra_;
  std::optional<std::string> extra_problem_;
  std::optional<Certificates> replacement_;
  StorePointer shared_;
};

}  // namespace devir::tls
