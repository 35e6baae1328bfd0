#pragma once

#include <string>

#include "bindings/crypto/openssl.h"

namespace devir::tls {

/// The encrypted side of a connection, as OpenSSL reads and writes it.
class Wire : Pinned {
 public:
  /// A BIO over this wire, which must outlive it.
  Result<crypto::BioPointer> make_bio();

  /// Offers input without copying it. `keep_input` must follow before `bytes` go away.
  void lend_input(ByteView bytes);
  void keep_input();
  [[nodiscard]] bool has_input() const { return !lent_.empty() || kept_start_ < kept_.size(); }

  [[nodiscard]] ByteView output() const { return as_bytes(output_); }
  void reserve_output(size_t size) { output_.reserve(size); }
  void clear_output();

 private:
  size_t read(MutableByteView into);

  std::string kept_;
  size_t kept_start_ = 0;
  ByteView lent_;
  std::string output_;
};

}  // namespace devir::tls
