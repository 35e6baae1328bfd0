#pragma once

#include <optional>

#include "bindings/crypto/parameters.h"
#include "bindings/crypto/secret.h"

namespace devir::crypto {

/// One of OpenSSL's parameters as JavaScript gives it: a name, and a value of one of four kinds.
struct NamedValue {
  std::string name;
  std::optional<std::string> text;
  std::optional<int64_t> integer;
  std::optional<Secret> bytes;
  std::optional<Secret> bignum;
  static constexpr std::tuple kFields{
      Field{"name", &NamedValue::name}, Field{"text", &NamedValue::text},
      Field{"integer", &NamedValue::integer}, Field{"bytes", &NamedValue::bytes},
      Field{"bignum", &NamedValue::bignum}};
};

using NamedValues = std::vector<NamedValue>;

/// The list points at the names in `values`.
inline Result<Parameters::List> to_parameters(const NamedValues& values) {
  Parameters parameters;
  for (const NamedValue& value : values) {
    const char* name = value.name.c_str();
    if (value.text) parameters.text(name, value.text->c_str());
    if (value.integer) parameters.integer(name, *value.integer);
    if (value.bytes) parameters.bytes(name, value.bytes->view());
    if (value.bignum) parameters.bignum(name, DEVIR_TRY(to_bignum(value.bignum->view())));
  }
  return parameters.build();
}

}  // namespace devir::crypto
