// Random bytes and primes.

#include <openssl/rand.h>

#include "bindings/crypto/algorithm.h"
#include "runtime/blocking.h"

namespace devir {
namespace {

using namespace crypto;

Result<void> fill(MutableByteView output) {
  if (output.empty()) return {};
  return succeed(RAND_bytes_ex(nullptr, output.data(), output.size(), 0));
}

bool is_small_fill(MutableByteView output) {
  return output.size() <= kInlineBytes;
}

/// Refuses the constraints under which the search for a prime would never end.
Result<void> check_prime_constraints(int bits, ByteView add, std::optional<ByteView> remainder) {
  const Bignum modulus = DEVIR_TRY(to_bignum(add));
  if (BN_num_bits(modulus.get()) > bits) {
    return range_error("ERR_OUT_OF_RANGE", "invalid options.add");
  }
  if (remainder && BN_cmp(modulus.get(), DEVIR_TRY(to_bignum(*remainder)).get()) <= 0) {
    return range_error("ERR_OUT_OF_RANGE", "invalid options.rem");
  }
  return {};
}

Result<Bytes> generate_prime(int bits, bool is_safe, std::optional<ByteView> add,
                             std::optional<ByteView> remainder) {
  const Bignum modulus = add ? DEVIR_TRY(to_bignum(*add)) : nullptr;
  const Bignum rest = remainder ? DEVIR_TRY(to_bignum(*remainder)) : nullptr;
  const Bignum prime = DEVIR_TRY(own<Bignum>(BN_new()));
  DEVIR_TRY(succeed(BN_generate_prime_ex(prime.get(), bits, static_cast<int>(is_safe),
                                         modulus.get(), rest.get(), nullptr)));
  return bytes_of(prime.get());
}

Result<bool> is_prime(ByteView candidate) {
  const int verdict = BN_check_prime(DEVIR_TRY(to_bignum(candidate)).get(), nullptr, nullptr);
  if (verdict < 0) return openssl_error();
  return verdict == 1;
}

constexpr Export kExports[] = {
    blocking<fill, Lane::kCompute, is_small_fill>("fill"),
    function<check_prime_constraints>("checkPrimeConstraints"),
    blocking<generate_prime, Lane::kCompute>("generatePrime"),
    blocking<is_prime, Lane::kCompute>("isPrime"),
};

}  // namespace

extern constexpr Binding random_binding{kExports};

}  // namespace devir
