// Makes asymmetric keys, and takes them apart.

#include <openssl/objects.h>

#include "bindings/crypto/algorithm.h"
#include "bindings/crypto/key.h"
#include "bindings/crypto/named_value.h"
#include "engine/wrapper.h"
#include "runtime/blocking.h"

namespace devir {
namespace {

using namespace crypto;

Result<Secret> protect(ByteView bytes) {
  return Secret(DEVIR_TRY(Bytes::copy(bytes)));
}

Result<Secret> export_key(const Key& key, bool is_private, KeyStructure structure, bool as_pem,
                          const std::optional<Cipher>& cipher, std::optional<Data> passphrase) {
  return Secret(
      DEVIR_TRY(encode_key(key, is_private, structure, as_pem, cipher ? cipher->get() : nullptr,
                           passphrase.value_or(Data()))));
}

Result<KeyContext> context_named(const std::string& algorithm) {
  return own<KeyContext>(EVP_PKEY_CTX_new_from_name(nullptr, algorithm.c_str(), nullptr));
}

Result<Key> assemble(const std::string& algorithm, bool is_private, const NamedValues& parts) {
  const KeyContext context = DEVIR_TRY(context_named(algorithm));
  const auto list = DEVIR_TRY(to_parameters(parts));
  DEVIR_TRY(succeed(EVP_PKEY_fromdata_init(context.get())));
  EVP_PKEY* key = nullptr;
  DEVIR_TRY(succeed(EVP_PKEY_fromdata(
      context.get(), &key, is_private ? EVP_PKEY_KEYPAIR : EVP_PKEY_PUBLIC_KEY, list.get())));
  return Key(KeyPointer(key));
}

Result<Key> generate_with(const KeyContext& context, int (*begin)(EVP_PKEY_CTX*),
                          const NamedValues& settings) {
  DEVIR_TRY(succeed(begin(context.get())));
  const auto list = DEVIR_TRY(to_parameters(settings));
  DEVIR_TRY(succeed(EVP_PKEY_CTX_set_params(context.get(), list.get())));
  EVP_PKEY* key = nullptr;
  DEVIR_TRY(succeed(EVP_PKEY_generate(context.get(), &key)));
  return Key(KeyPointer(key));
}

/// What the settings for a new key describe.
enum class Recipe : uint8_t { kKey, kNewDomain, kGivenDomain, kLast = kGivenDomain };

Result<Key> generate_in(const Key& domain) {
  return generate_with(DEVIR_TRY(context_for(domain)), EVP_PKEY_keygen_init, {});
}

/// A `domain` is a key that has parameters alone. It replaces the other arguments.
Result<Key> generate(const std::string& algorithm, Recipe recipe, const NamedValues& settings,
                     const std::optional<Key>& domain) {
  if (domain) return generate_in(*domain);
  const KeyContext context = DEVIR_TRY(context_named(algorithm));
  if (recipe == Recipe::kKey) return generate_with(context, EVP_PKEY_keygen_init, settings);
  return generate_in(DEVIR_TRY(recipe == Recipe::kNewDomain
                                   ? generate_with(context, EVP_PKEY_paramgen_init, settings)
                                   : assemble(algorithm, false, settings)));
}

Result<Key> with_public_part(const Key& domain, ByteView encoded) {
  KeyPointer key = DEVIR_TRY(own<KeyPointer>(EVP_PKEY_dup(domain.get())));
  DEVIR_TRY(
      succeed(EVP_PKEY_set1_encoded_public_key(key.get(), start_of(encoded), encoded.size())));
  return Key(std::move(key));
}

std::string_view algorithm_of(const Key& key) {
  const char* name = EVP_PKEY_get0_type_name(key.get());
  return name == nullptr ? "" : name;
}

/// The size of the modulus, or of the group's order.
int bits_of(const Key& key) {
  return EVP_PKEY_get_bits(key.get());
}

// Each of these gives nothing if the key has no such part.

Result<std::optional<Secret>> bignum_part(const Key& key, const std::string& name, size_t width) {
  const ErrorScope errors;
  BIGNUM* number = nullptr;
  if (EVP_PKEY_get_bn_param(key.get(), name.c_str(), &number) != 1) return std::nullopt;
  return Secret(DEVIR_TRY(bytes_of(Bignum(number).get(), width)));
}

std::optional<Secret> bytes_part(const Key& key, const std::string& name) {
  Result<Bytes> bytes = collect_output([&](uint8_t* output, size_t* size) {
    return EVP_PKEY_get_octet_string_param(key.get(), name.c_str(), output, *size, size);
  });
  if (!bytes) return std::nullopt;
  return Secret(*std::move(bytes));
}

std::optional<std::string> text_part(const Key& key, const std::string& name) {
  const ErrorScope errors;
  std::array<char, 80> text{};
  if (EVP_PKEY_get_utf8_string_param(key.get(), name.c_str(), text.data(), text.size(), nullptr) !=
      1) {
    return std::nullopt;
  }
  return text.data();
}

std::optional<int> integer_part(const Key& key, const std::string& name) {
  const ErrorScope errors;
  int number = 0;
  if (EVP_PKEY_get_int_param(key.get(), name.c_str(), &number) != 1) return std::nullopt;
  return number;
}

bool keys_equal(const Key& left, const Key& right) {
  const ErrorScope errors;
  return EVP_PKEY_eq(left.get(), right.get()) == 1;
}

/// Whether the public part is valid, or for a private key, whether the two parts belong together.
Result<bool> is_sound(const Key& key, bool is_private) {
  const ErrorScope errors;
  const KeyContext context = DEVIR_TRY(context_for(key));
  return (is_private ? EVP_PKEY_check : EVP_PKEY_public_check_quick)(context.get()) == 1;
}

/// Node's name for a digest that OpenSSL names, such as "sha256" for "SHA2-256".
std::string digest_long_name(const std::string& name) {
  const EVP_MD* digest = EVP_get_digestbyname(name.c_str());
  return digest == nullptr ? name : OBJ_nid2ln(EVP_MD_get_type(digest));
}

constexpr Export kExports[] = {
    function<protect>("protect"),
    function<decode_key>("decode"),
    function<export_key>("encode"),
    function<assemble>("assemble"),
    blocking<generate, Lane::kCompute>("generate"),
    function<with_public_part>("withPublicPart"),
    function<algorithm_of>("algorithmOf"),
    function<bits_of>("bitsOf"),
    function<bignum_part>("bignumPart"),
    function<bytes_part>("bytesPart"),
    function<text_part>("textPart"),
    function<integer_part>("integerPart"),
    function<keys_equal>("equals"),
    function<is_sound>("isSound"),
    function<digest_long_name>("digestLongName"),
};

}  // namespace

extern constexpr Binding key_binding{kExports};

}  // namespace devir
