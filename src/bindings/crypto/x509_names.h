#pragma once

// The names in a certificate, as text.

#include <optional>
#include <string>
#include <vector>

#include "bindings/crypto/openssl.h"

namespace devir::crypto {

/// A type, such as "CN" or "DNS", and its value.
using NamePart = std::pair<std::string, std::string>;

/// The dotted numbers of an object identifier.
std::string oid_text(const ASN1_OBJECT* object);

/// One attribute a line, escaped as in RFC 2253.
Result<std::string> format_name(const X509_NAME* name);

/// The attributes of a distinguished name, unescaped.
Result<std::vector<NamePart>> name_parts(const X509_NAME* name);

// These give nothing if the certificate lacks the extension. Their values are not escaped.
Result<std::optional<std::vector<NamePart>>> alternative_names(const X509* certificate);
/// Each type is a method and a kind of name, as in "OCSP - URI".
Result<std::optional<std::vector<NamePart>>> information_access(const X509* certificate);

}  // namespace devir::crypto
