#pragma once

#include <memory>
#include <optional>

#include "bindings/crypto/openssl.h"

namespace devir::crypto {

/// A public key or a key pair. It never changes, so any thread can use it.
using Key = std::shared_ptr<EVP_PKEY>;

/// The ASN.1 structure that holds a key.
enum class KeyStructure : uint8_t { kSpki, kPkcs8, kPkcs1, kSec1, kLast = kSec1 };

inline Result<KeyContext> context_for(const Key& key) {
  return own<KeyContext>(EVP_PKEY_CTX_new_from_pkey(nullptr, key.get(), nullptr));
}

/// Reads PEM, or DER if a structure is given. Where a public key is wanted, a private key or a
/// certificate will do.
Result<Key> decode_key(Data encoded, bool wants_private, std::optional<KeyStructure> structure,
                       std::optional<Data> passphrase);

/// `cipher` is null for a key that is not to be encrypted.
Result<Bytes> encode_key(const Key& key, bool is_private, KeyStructure structure, bool as_pem,
                         const EVP_CIPHER* cipher, ByteView passphrase);

}  // namespace devir::crypto
