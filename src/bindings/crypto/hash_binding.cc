// Digests and HMACs.

#include <openssl/provider.h>
#include "bindings/crypto/algorithm.h"
#include "bindings/crypto/hasher.h"
#include "bindings/crypto/turbo_shake.h"
#include "engine/wrapper.h"
#include "runtime/blocking.h"

namespace devir {
namespace {

using namespace crypto;

/// The digest's number, size and whether it has extendable output; nothing for an unknown name.
std::optional<std::tuple<size_t, int, bool>> find_digest(Instance& instance,
                                                         const std::string& name) {
  if (name.contains('\0')) return std::nullopt;
  const ErrorScope errors;
  EVP_MD* digest = EVP_MD_fetch(nullptr, name.c_str(), nullptr);
  if (digest == nullptr) {
    // Names such as RSA-SHA256 are known to OpenSSL's older table alone.
    const EVP_MD* alias = EVP_get_digestbyname(name.c_str());
    if (alias != nullptr) digest = EVP_MD_fetch(nullptr, EVP_MD_get0_name(alias), nullptr);
  }
  if (digest == nullptr) return std::nullopt;
  return std::tuple(Digest::enrol(instance, digest, EVP_MD_free), EVP_MD_get_size(digest),
                    EVP_MD_xof(digest) != 0);
}

std::vector<std::string> digest_names() {
  std::vector<std::string> names;
  auto add = [](const EVP_MD*, const char* name, const char*, void* list) {
    static_cast<std::vector<std::string>*>(list)->emplace_back(name);
  };
  EVP_MD_do_all_sorted(add, &names);
  names.append_range(provided_names(EVP_MD_do_all_provided, EVP_MD_names_do_all));
  return names;
}

Result<void> start(Hasher& hasher, const Digest& digest, std::optional<Data> key) {
  return key ? hasher.start_keyed(digest.get(), *key) : hasher.start(digest.get());
}

class Hash final : public Wrapper {
 public:
  static const WrapperClass kClass;

  Result<void> begin(const Digest& digest, std::optional<Data> key) {
    return start(hasher_, digest, key);
  }
  Result<void> copy_from(Hash* other) { return hasher_.copy_from(other->hasher_); }
  Result<void> update(Data data) { return hasher_.update(data); }
  Result<void> finish_into(MutableByteView output) { return hasher_.finish(output); }

  JsResult finish(v8::Isolate* isolate, size_t size, Encoding encoding) {
    Scratch scratch;
    const MutableByteView output = DEVIR_TRY(scratch.reserve(size));
    DEVIR_TRY(hasher_.finish(output));
    return encode(isolate, output, encoding);
  }

 private:
  Hasher hasher_;
};

constexpr Export kHashMethods[] = {
    method<&Hash::begin>("begin"),   method<&Hash::copy_from>("copyFrom"),
    method<&Hash::update>("update"), method<&Hash::finish_into>("finishInto"),
    method<&Hash::finish>("finish"),
};
const WrapperClass Hash::kClass{.name = "Hash", .methods = kHashMethods};

Result<Hash*> create_hash(v8::Isolate* isolate) {
  return make_wrapper<Hash>(isolate);
}

Result<Bytes> hash(const Digest& digest, std::optional<Data> key, Data data, size_t size) {
  Hasher hasher;
  DEVIR_TRY(start(hasher, digest, key));
  DEVIR_TRY(hasher.update(data));
  Bytes output = DEVIR_TRY(Bytes::allocate(size));
  DEVIR_TRY(hasher.finish(output.span()));
  return output;
}

bool is_small_hash(const Digest& /*digest*/, std::optional<Data> key, Data data, size_t size) {
  return (key ? key->size() : 0) + data.size() + size <= kInlineBytes;
}

Result<bool> timing_safe_equal(ByteView left, ByteView right) {
  if (left.size() != right.size()) {
    return range_error("ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH",
                       "Input buffers must have the same byte length");
  }
  return CRYPTO_memcmp(left.data(), right.data(), left.size()) == 0;
}

bool collect_if_worth_it(v8::Isolate* isolate, size_t unseen_bytes) {
  v8::HeapStatistics heap;
  isolate->GetHeapStatistics(&heap);
  if (unseen_bytes < heap.used_heap_size() / 2) return false;
  // This starts incremental marking. V8 reacts only to a change of level.
  isolate->MemoryPressureNotification(v8::MemoryPressureLevel::kModerate);
  isolate->MemoryPressureNotification(v8::MemoryPressureLevel::kNone);
  return true;
}

Result<void> load_legacy_provider() {
  constexpr int kKeepDefault = 1;
  if (OSSL_PROVIDER_try_load(nullptr, "legacy", kKeepDefault) != nullptr) return {};
  return openssl_error("Cannot load OpenSSL's legacy provider");
}

constexpr Export kExports[] = {
    function<load_legacy_provider>("loadLegacyProvider"),
    function<collect_if_worth_it>("collectIfWorthIt"),
    function<initialize_openssl>("initialize"),
    constant("OPENSSL_VERSION_NUMBER", OPENSSL_VERSION_NUMBER),
    function<find_digest>("findDigest"),
    function<digest_names>("digestNames"),
    function<create_hash>("createHash"),
    blocking<hash, Lane::kCompute, is_small_hash>("hash"),
    blocking<turbo_shake, Lane::kCompute>("turboShake"),
    blocking<kangaroo_twelve, Lane::kCompute>("kangarooTwelve"),
    function<timing_safe_equal>("timingSafeEqual"),
};

}  // namespace

extern constexpr Binding hash_binding{kExports};

}  // namespace devir
