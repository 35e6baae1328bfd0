// Arithmetic in the groups that keys live in: elliptic curves, and the numbers modulo a prime.

// Only the older interface says in which way Diffie-Hellman parameters are weak.
#define OPENSSL_SUPPRESS_DEPRECATED

#include <openssl/dh.h>
#include <openssl/ec.h>

#include "bindings/crypto/secret.h"
#include "engine/function.h"

namespace devir {
namespace {

using namespace crypto;
using Curve = CPointer<EC_GROUP, EC_GROUP_free>;
using Point = CPointer<EC_POINT, EC_POINT_free>;
using DhParameters = CPointer<DH, DH_free>;

std::vector<std::string_view> curve_names() {
  std::vector<EC_builtin_curve> curves(EC_get_builtin_curves(nullptr, 0));
  EC_get_builtin_curves(curves.data(), curves.size());
  std::vector<std::string_view> names;
  names.reserve(curves.size());
  for (const EC_builtin_curve& curve : curves) names.emplace_back(OBJ_nid2sn(curve.nid));
  return names;
}

/// By OpenSSL's name or NIST's.
Result<Curve> find_curve(const std::string& name) {
  const ErrorScope errors;
  const int nist = EC_curve_nist2nid(name.c_str());
  Curve curve(EC_GROUP_new_by_curve_name(nist == NID_undef ? OBJ_sn2nid(name.c_str()) : nist));
  if (!curve) return type_error("ERR_CRYPTO_INVALID_CURVE", "Invalid EC curve name");
  return curve;
}

/// OpenSSL's name, NIST's if it has one, and the size of a private key.
Result<std::tuple<const char*, std::optional<const char*>, int>> describe_curve(
    const std::string& name) {
  const Curve curve = DEVIR_TRY(find_curve(name));
  const int id = EC_GROUP_get_curve_name(curve.get());
  const char* nist = EC_curve_nid2nist(id);
  return std::tuple(OBJ_nid2sn(id), nist == nullptr ? std::nullopt : std::optional(nist),
                    (EC_GROUP_order_bits(curve.get()) + 7) / 8);
}

Result<Bytes> encode_point(const Curve& curve, const Point& point, point_conversion_form_t form) {
  return collect_output([&](uint8_t* output, size_t* size) {
    *size = EC_POINT_point2oct(curve.get(), point.get(), form, output, *size, nullptr);
    return static_cast<long>(*size);
  });
}

Result<Bytes> convert_point(const std::string& name, Data encoded, int form) {
  const Curve curve = DEVIR_TRY(find_curve(name));
  const Point point = DEVIR_TRY(own<Point>(EC_POINT_new(curve.get())));
  if (EC_POINT_oct2point(curve.get(), point.get(), start_of(encoded), encoded.size(), nullptr) !=
      1) {
    ERR_clear_error();
    return error("ERR_CRYPTO_OPERATION_FAILED", "Failed to convert Buffer to EC_POINT");
  }
  if (form != POINT_CONVERSION_COMPRESSED && form != POINT_CONVERSION_HYBRID) {
    form = POINT_CONVERSION_UNCOMPRESSED;
  }
  return encode_point(curve, point, static_cast<point_conversion_form_t>(form));
}

Result<Bytes> public_point(const std::string& name, ByteView private_key) {
  const Curve curve = DEVIR_TRY(find_curve(name));
  const Bignum scalar = DEVIR_TRY(to_bignum(private_key));
  if (BN_is_zero(scalar.get()) != 0 ||
      BN_cmp(scalar.get(), EC_GROUP_get0_order(curve.get())) >= 0) {
    return range_error("ERR_CRYPTO_INVALID_KEYTYPE",
                       "Private key is not valid for specified curve.");
  }
  BN_set_flags(scalar.get(), BN_FLG_CONSTTIME);
  const Point point = DEVIR_TRY(own<Point>(EC_POINT_new(curve.get())));
  DEVIR_TRY(
      succeed(EC_POINT_mul(curve.get(), point.get(), scalar.get(), nullptr, nullptr, nullptr)));
  return encode_point(curve, point, POINT_CONVERSION_UNCOMPRESSED);
}

/// The prime of a group of RFC 2409 or RFC 3526, whose generator is 2.
Result<Bytes> named_prime(const std::string& name) {
  static constexpr std::pair<std::string_view, BIGNUM* (*)(BIGNUM*)> kPrimes[] = {
      {"modp1", BN_get_rfc2409_prime_768},   {"modp2", BN_get_rfc2409_prime_1024},
      {"modp5", BN_get_rfc3526_prime_1536},  {"modp14", BN_get_rfc3526_prime_2048},
      {"modp15", BN_get_rfc3526_prime_3072}, {"modp16", BN_get_rfc3526_prime_4096},
      {"modp17", BN_get_rfc3526_prime_6144}, {"modp18", BN_get_rfc3526_prime_8192},
  };
  for (const auto& [known, make] : kPrimes) {
    if (known == name) return bytes_of(DEVIR_TRY(own<Bignum>(make(nullptr))).get());
  }
  return error("ERR_CRYPTO_UNKNOWN_DH_GROUP", "Unknown DH group");
}

Result<Bytes> generate_dh_prime(int bits, int generator) {
  const auto parameters = DEVIR_TRY(own<DhParameters>(DH_new()));
  DEVIR_TRY(succeed(DH_generate_parameters_ex(parameters.get(), bits, generator, nullptr)));
  return bytes_of(DH_get0_p(parameters.get()));
}

Result<DhParameters> dh_parameters(ByteView prime, ByteView generator) {
  auto parameters = DEVIR_TRY(own<DhParameters>(DH_new()));
  Bignum modulus = DEVIR_TRY(to_bignum(prime));
  Bignum base = DEVIR_TRY(to_bignum(generator));
  DH_set0_pqg(parameters.get(), modulus.release(), nullptr, base.release());
  return parameters;
}

/// The DH_CHECK_ flags of what is wrong with a group.
Result<int> dh_faults(ByteView prime, ByteView generator) {
  const ErrorScope errors;
  int faults = 0;
  if (DH_check(DEVIR_TRY(dh_parameters(prime, generator)).get(), &faults) != 1) {
    faults |= DH_CHECK_P_NOT_PRIME;
  }
  return faults;
}

/// The private key, which is made unless it is given, and the public key.
Result<std::pair<Secret, Bytes>> dh_key_pair(ByteView prime, ByteView generator,
                                             std::optional<ByteView> private_key) {
  const DhParameters pair = DEVIR_TRY(dh_parameters(prime, generator));
  if (private_key) DH_set0_key(pair.get(), nullptr, DEVIR_TRY(to_bignum(*private_key)).release());
  DEVIR_TRY(succeed(DH_generate_key(pair.get())));
  Secret secret(DEVIR_TRY(bytes_of(DH_get0_priv_key(pair.get()))));
  Bytes shown = DEVIR_TRY(bytes_of(DH_get0_pub_key(pair.get()), DH_size(pair.get())));
  return std::pair(std::move(secret), std::move(shown));
}

Result<Secret> dh_secret(ByteView prime, ByteView generator, ByteView private_key, Data peer_key) {
  const DhParameters pair = DEVIR_TRY(dh_parameters(prime, generator));
  DH_set0_key(pair.get(), nullptr, DEVIR_TRY(to_bignum(private_key)).release());
  const Bignum peer = DEVIR_TRY(to_bignum(peer_key));
  const Bignum largest = DEVIR_TRY(to_bignum(prime));
  DEVIR_TRY(succeed(BN_sub_word(largest.get(), 2)));
  const bool is_small = BN_cmp(peer.get(), BN_value_one()) <= 0;
  if (is_small || BN_cmp(peer.get(), largest.get()) > 0) {
    return range_error("ERR_CRYPTO_INVALID_KEYLEN",
                       is_small ? "Supplied key is too small" : "Supplied key is too large");
  }
  Bytes secret = DEVIR_TRY(Bytes::allocate(DH_size(pair.get())));
  DEVIR_TRY(succeed(DH_compute_key_padded(secret.data(), peer.get(), pair.get())));
  return Secret(std::move(secret));
}

Result<void> reject_generator() {
  return describe_openssl_error(ERR_PACK(ERR_LIB_DH, 0, DH_R_BAD_GENERATOR));
}

constexpr Export kExports[] = {
    function<curve_names>("curveNames"),     function<describe_curve>("describeCurve"),
    function<convert_point>("convertPoint"), function<public_point>("publicPoint"),
    function<named_prime>("namedPrime"),     function<generate_dh_prime>("generateDhPrime"),
    function<dh_faults>("dhFaults"),         function<dh_key_pair>("dhKeyPair"),
    function<dh_secret>("dhSecret"),         function<reject_generator>("rejectGenerator"),
};

}  // namespace

extern constexpr Binding groups_binding{kExports};

}  // namespace devir
