#pragma once

// Ownership and errors for OpenSSL's objects, shared by crypto and TLS.

#include <openssl/bio.h>
#include <openssl/bn.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/x509.h>

#include <string>

#include "support/bytes.h"
#include "support/c_pointer.h"
#include "support/pinned.h"

namespace devir::crypto {

inline void free_memory(void* memory) {
  OPENSSL_free(memory);
}

using BioPointer = CPointer<BIO, BIO_free_all>;
using Bignum = CPointer<BIGNUM, BN_clear_free>;
using BignumContext = CPointer<BN_CTX, BN_CTX_free>;
using DigestContext = CPointer<EVP_MD_CTX, EVP_MD_CTX_free>;
using KeyPointer = CPointer<EVP_PKEY, EVP_PKEY_free>;
using KeyContext = CPointer<EVP_PKEY_CTX, EVP_PKEY_CTX_free>;
using X509Pointer = CPointer<X509, X509_free>;
template <class T>
using OpensslMemory = CPointer<T, free_memory>;

/// Call it before any other use of OpenSSL. It keeps the library usable while the process exits,
/// when jobs may still be running on the pool.
void initialize_openssl();

/// OpenSSL's error `code` as Node reports it, with `library`, `reason` and a code such as
/// ERR_OSSL_EVP_BAD_DECRYPT or ERR_SSL_WRONG_VERSION_NUMBER.
[[gnu::cold]] Failure describe_openssl_error(unsigned long code);

/// Empties this thread's error queue and returns its first error, or if it has none, `fallback`
/// with the code ERR_CRYPTO_OPERATION_FAILED.
[[gnu::cold]] Failure openssl_error(std::string_view fallback = "The operation failed");

/// For the many calls whose result is positive on success.
inline Result<void> succeed(long status) {
  if (status <= 0) [[unlikely]]
    return openssl_error();
  return {};
}

/// Takes over what a call returned, which is null on failure.
template <class Owner>
Result<Owner> own(typename Owner::pointer pointer) {
  if (pointer == nullptr) [[unlikely]]
    return openssl_error();
  return Owner(pointer);
}

/// Empties the error queue at the end of a scope in which calls are allowed to fail.
struct ErrorScope : Pinned {
  ErrorScope() = default;
  ~ErrorScope() { ERR_clear_error(); }
};

/// Many of OpenSSL's lengths are an `int`.
Result<int> int_size(size_t size);

/// The start of `bytes`, never null: OpenSSL takes null to mean "not given" rather than "empty".
inline const uint8_t* start_of(ByteView bytes) {
  return bytes.empty() ? as_bytes("").data() : bytes.data();
}

/// A source that reads `bytes`, which must outlive it.
Result<BioPointer> reading_bio(ByteView bytes);

/// A sink in memory that is wiped when freed, and what has been written to it.
Result<BioPointer> writing_bio();
ByteView contents_of(const BioPointer& bio);

/// A `pem_password_cb` whose user data is a `const ByteView*`, or null for no passphrase. It never
/// prompts.
int supply_passphrase(char* buffer, int capacity, int is_writing, void* passphrase);

/// From and to big-endian bytes. The result is padded with zeros to `width`.
Result<Bignum> to_bignum(ByteView bytes);
Result<Bytes> bytes_of(const BIGNUM* number, size_t width = 0);

/// Encodes an object with its `i2d_` function.
Result<Bytes> to_der(auto encode, const auto* object) {
  const int size = encode(object, nullptr);
  DEVIR_TRY(succeed(size));
  Bytes der = DEVIR_TRY(Bytes::allocate(size));
  uint8_t* cursor = der.data();
  DEVIR_TRY(succeed(encode(object, &cursor)));
  return der;
}

/// For the calls that are made twice: `produce(nullptr, &size)`, then `produce(output, &size)`.
Result<Bytes> collect_output(auto produce) {
  size_t size = 0;
  DEVIR_TRY(succeed(produce(nullptr, &size)));
  Bytes output = DEVIR_TRY(Bytes::allocate(size));
  DEVIR_TRY(succeed(produce(output.data(), &size)));
  DEVIR_TRY(output.resize(size));
  return output;
}

}  // namespace devir::crypto
