// Certificates, and the containers that carry them or ask for them: PKCS #12 and SPKAC.

#include <openssl/pem.h>
#include <openssl/pkcs12.h>
#include <openssl/x509v3.h>

#include "bindings/crypto/key.h"
#include "bindings/crypto/x509_names.h"
#include "engine/wrapper.h"

namespace devir {
namespace {

using namespace crypto;
using Certificate = std::shared_ptr<X509>;

Result<Certificate> parse(Data encoded) {
  const BioPointer source = DEVIR_TRY(reading_bio(encoded));
  auto from_pem =
      own<X509Pointer>(PEM_read_bio_X509_AUX(source.get(), nullptr, supply_passphrase, nullptr));
  if (from_pem) return Certificate(*std::move(from_pem));
  const ErrorScope errors;
  const uint8_t* cursor = start_of(encoded);
  X509Pointer from_der(d2i_X509(nullptr, &cursor, static_cast<long>(encoded.size())));
  if (!from_der) return std::move(from_pem).error();
  return Certificate(std::move(from_der));
}

Result<Bytes> der_of(const Certificate& certificate) {
  return to_der(i2d_X509, certificate.get());
}

const X509_NAME* name_of(const Certificate& certificate, bool of_issuer) {
  return (of_issuer ? X509_get_issuer_name : X509_get_subject_name)(certificate.get());
}

Result<std::string> name_text(const Certificate& certificate, bool of_issuer) {
  return format_name(name_of(certificate, of_issuer));
}

auto name_attributes(const Certificate& certificate, bool of_issuer) {
  return name_parts(name_of(certificate, of_issuer));
}

auto alternative_names_of(const Certificate& certificate) {
  return alternative_names(certificate.get());
}

auto information_access_of(const Certificate& certificate) {
  return information_access(certificate.get());
}

/// The start or the end of the validity, as text and in seconds since 1970.
Result<std::pair<std::string, std::optional<int64_t>>> validity(const Certificate& certificate,
                                                                bool end) {
  const ErrorScope errors;
  const ASN1_TIME* time = (end ? X509_get0_notAfter : X509_get0_notBefore)(certificate.get());
  const BioPointer sink = DEVIR_TRY(writing_bio());
  ASN1_TIME_print(sink.get(), time);
  tm parts{};
  const bool is_valid = ASN1_TIME_to_tm(time, &parts) == 1;
  return std::pair(std::string(as_text(contents_of(sink))),
                   is_valid ? std::optional<int64_t>(timegm(&parts)) : std::nullopt);
}

Result<std::string> serial_number(const Certificate& certificate) {
  const Bignum number = DEVIR_TRY(
      own<Bignum>(ASN1_INTEGER_to_BN(X509_get0_serialNumber(certificate.get()), nullptr)));
  return DEVIR_TRY(own<OpensslMemory<char>>(BN_bn2hex(number.get()))).get();
}

std::optional<std::vector<std::string>> extended_key_usage(const Certificate& certificate) {
  const ErrorScope errors;
  const CPointer<EXTENDED_KEY_USAGE, EXTENDED_KEY_USAGE_free> usages(
      static_cast<EXTENDED_KEY_USAGE*>(
          X509_get_ext_d2i(certificate.get(), NID_ext_key_usage, nullptr, nullptr)));
  if (!usages) return std::nullopt;
  std::vector<std::string> identifiers;
  for (int index = 0; index < sk_ASN1_OBJECT_num(usages.get()); ++index) {
    identifiers.push_back(oid_text(sk_ASN1_OBJECT_value(usages.get(), index)));
  }
  return identifiers;
}

/// Its name if it has one, and its object identifier.
std::pair<std::optional<const char*>, std::string> signature_algorithm(
    const Certificate& certificate) {
  const X509_ALGOR* algorithm = nullptr;
  X509_get0_signature(nullptr, &algorithm, certificate.get());
  const int nid = OBJ_obj2nid(algorithm->algorithm);
  return {nid == NID_undef ? std::nullopt : std::optional(OBJ_nid2ln(nid)),
          oid_text(algorithm->algorithm)};
}

Result<Key> public_key(const Certificate& certificate) {
  return Key(DEVIR_TRY(own<KeyPointer>(X509_get_pubkey(certificate.get()))));
}

bool is_authority(const Certificate& certificate) {
  const ErrorScope errors;
  return X509_check_ca(certificate.get()) == 1;
}

Result<bool> to_verdict(int status, std::string_view subject) {
  const ErrorScope errors;
  if (status == -2) return type_error("ERR_INVALID_ARG_VALUE", "Invalid " + std::string(subject));
  if (status < 0) return openssl_error();
  return status == 1;
}

/// The name in the certificate that matches.
Result<std::optional<std::string>> match_host(const Certificate& certificate, std::string_view host,
                                              uint32_t flags) {
  char* name = nullptr;
  const int status = X509_check_host(certificate.get(), host.data(), host.size(), flags, &name);
  const OpensslMemory<char> owned(name);
  if (!DEVIR_TRY(to_verdict(status, "name"))) return std::nullopt;
  return name == nullptr ? std::string(host) : name;
}

Result<bool> matches_email(const Certificate& certificate, std::string_view email, uint32_t flags) {
  return to_verdict(X509_check_email(certificate.get(), email.data(), email.size(), flags), "name");
}

Result<bool> matches_address(const Certificate& certificate, std::string_view address) {
  return to_verdict(
      address.contains('\0') ? -2 : X509_check_ip_asc(certificate.get(), address.data(), 0), "IP");
}

bool is_issued_by(const Certificate& certificate, const Certificate& issuer) {
  const ErrorScope errors;
  return X509_check_issued(issuer.get(), certificate.get()) == X509_V_OK;
}

bool has_private_key(const Certificate& certificate, const Key& key) {
  const ErrorScope errors;
  return X509_check_private_key(certificate.get(), key.get()) == 1;
}

bool is_signed_by(const Certificate& certificate, const Key& key) {
  const ErrorScope errors;
  return X509_verify(certificate.get(), key.get()) == 1;
}

Result<std::tuple<Key, Certificate, std::vector<Certificate>>> parse_pkcs12(
    ByteView der, const std::string& passphrase) {
  const BioPointer source = DEVIR_TRY(reading_bio(der));
  const auto bundle =
      DEVIR_TRY(own<CPointer<PKCS12, PKCS12_free>>(d2i_PKCS12_bio(source.get(), nullptr)));
  EVP_PKEY* key = nullptr;
  X509* certificate = nullptr;
  STACK_OF(X509)* others = nullptr;
  DEVIR_TRY(succeed(PKCS12_parse(bundle.get(), passphrase.c_str(), &key, &certificate, &others)));
  std::vector<Certificate> chain;
  while (X509* other = sk_X509_shift(others)) chain.emplace_back(X509Pointer(other));
  sk_X509_free(others);
  ERR_clear_error();
  return std::tuple(Key(KeyPointer(key)), Certificate(X509Pointer(certificate)), std::move(chain));
}

struct Spkac {
  Key key;
  Bytes challenge;
  bool is_authentic;
  static constexpr std::tuple kFields{Field{"key", &Spkac::key},
                                      Field{"challenge", &Spkac::challenge},
                                      Field{"isAuthentic", &Spkac::is_authentic}};
};

Result<std::optional<Spkac>> read_spkac(Data encoded) {
  const ErrorScope errors;
  const int size = DEVIR_TRY(int_size(encoded.size()));
  if (size == 0) return std::nullopt;
  const CPointer<NETSCAPE_SPKI, NETSCAPE_SPKI_free> request(
      NETSCAPE_SPKI_b64_decode(as_text(encoded).data(), size));
  const Key key = KeyPointer(request ? NETSCAPE_SPKI_get_pubkey(request.get()) : nullptr);
  if (!key) return std::nullopt;
  const ASN1_STRING* text = request->spkac->challenge;
  Bytes challenge = DEVIR_TRY(
      Bytes::copy({ASN1_STRING_get0_data(text), static_cast<size_t>(ASN1_STRING_length(text))}));
  return Spkac{key, std::move(challenge), NETSCAPE_SPKI_verify(request.get(), key.get()) == 1};
}

constexpr Export kExports[] = {
    function<parse>("parse"),
    function<der_of>("derOf"),
    function<name_text>("nameText"),
    function<name_attributes>("nameAttributes"),
    function<alternative_names_of>("alternativeNames"),
    function<information_access_of>("informationAccess"),
    function<validity>("validity"),
    function<serial_number>("serialNumber"),
    function<extended_key_usage>("extendedKeyUsage"),
    function<signature_algorithm>("signatureAlgorithm"),
    function<public_key>("publicKey"),
    function<is_authority>("isAuthority"),
    function<match_host>("matchHost"),
    function<matches_email>("matchesEmail"),
    function<matches_address>("matchesAddress"),
    function<is_issued_by>("isIssuedBy"),
    function<has_private_key>("hasPrivateKey"),
    function<is_signed_by>("isSignedBy"),
    function<parse_pkcs12>("parsePkcs12"),
    function<read_spkac>("readSpkac"),
    constant("ALWAYS_CHECK_SUBJECT", X509_CHECK_FLAG_ALWAYS_CHECK_SUBJECT),
    constant("NEVER_CHECK_SUBJECT", X509_CHECK_FLAG_NEVER_CHECK_SUBJECT),
    constant("NO_WILDCARDS", X509_CHECK_FLAG_NO_WILDCARDS),
    constant("NO_PARTIAL_WILDCARDS", X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS),
    constant("MULTI_LABEL_WILDCARDS", X509_CHECK_FLAG_MULTI_LABEL_WILDCARDS),
    constant("SINGLE_LABEL_SUBDOMAINS", X509_CHECK_FLAG_SINGLE_LABEL_SUBDOMAINS),
};

}  // namespace

extern constexpr Binding x509_binding{kExports};

}  // namespace devir
