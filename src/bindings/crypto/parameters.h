#pragma once

#include <openssl/core_names.h>
#include <openssl/param_build.h>

#include <vector>

#include "bindings/crypto/openssl.h"

namespace devir::crypto {

/// Builds the named values that OpenSSL's providers take. Bytes and text are not copied before
/// `build`, which also reports any failure to add one.
class Parameters {
 public:
  using List = CPointer<OSSL_PARAM, OSSL_PARAM_free>;

  Parameters& bytes(const char* name, ByteView value) {
    return add(OSSL_PARAM_BLD_push_octet_string, name, start_of(value), value.size());
  }
  Parameters& text(const char* name, const char* value) {
    return add(OSSL_PARAM_BLD_push_utf8_string, name, value, 0);
  }
  Parameters& integer(const char* name, int64_t value) {
    return add(OSSL_PARAM_BLD_push_int64, name, value);
  }
  Parameters& bignum(const char* name, Bignum value) {
    return add(OSSL_PARAM_BLD_push_BN, name, numbers_.emplace_back(std::move(value)).get());
  }

  Result<List> build() {
    return own<List>(builder_ ? OSSL_PARAM_BLD_to_param(builder_.get()) : nullptr);
  }

 private:
  Parameters& add(auto push, auto... values) {
    if (builder_ && push(builder_.get(), values...) != 1) builder_.reset();
    return *this;
  }

  CPointer<OSSL_PARAM_BLD, OSSL_PARAM_BLD_free> builder_{OSSL_PARAM_BLD_new()};
  std::vector<Bignum> numbers_;
};

}  // namespace devir::crypto
