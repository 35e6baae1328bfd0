#include "bindings/crypto/key.h"

#include <openssl/encoder.h>
#include <openssl/pem.h>

namespace devir::crypto {
namespace {

Result<Key> adopt(EVP_PKEY* key) {
  KeyPointer owned = DEVIR_TRY(own<KeyPointer>(key));
  ERR_clear_error();  // The decoders that were tried in vain leave errors behind.
  return Key(std::move(owned));
}

EVP_PKEY* public_key_from_der(ByteView der, KeyStructure structure) {
  const uint8_t* cursor = start_of(der);
  const auto size = static_cast<long>(der.size());
  if (structure == KeyStructure::kSpki) return d2i_PUBKEY(nullptr, &cursor, size);
  return d2i_PublicKey(EVP_PKEY_RSA, nullptr, &cursor, size);
}

EVP_PKEY* public_key_from_spki(ByteView der) {
  return public_key_from_der(der, KeyStructure::kSpki);
}

EVP_PKEY* public_key_from_pkcs1(ByteView der) {
  return public_key_from_der(der, KeyStructure::kPkcs1);
}

EVP_PKEY* public_key_from_certificate(ByteView der) {
  const uint8_t* cursor = start_of(der);
  const X509Pointer certificate(d2i_X509(nullptr, &cursor, static_cast<long>(der.size())));
  return certificate ? X509_get_pubkey(certificate.get()) : nullptr;
}

/// Gives no key if the text has no block that holds a public key.
Result<Key> public_key_from_pem(ByteView pem) {
  static constexpr std::pair<const char*, EVP_PKEY* (*)(ByteView)> kBlocks[] = {
      {PEM_STRING_PUBLIC, public_key_from_spki},
      {PEM_STRING_RSA_PUBLIC, public_key_from_pkcs1},
      {PEM_STRING_X509, public_key_from_certificate},
  };
  for (const auto& [label, decode] : kBlocks) {
    const BioPointer source = DEVIR_TRY(reading_bio(pem));
    uint8_t* der = nullptr;
    long size = 0;
    const int found =
        PEM_bytes_read_bio(&der, &size, nullptr, label, source.get(), supply_passphrase, nullptr);
    const OpensslMemory<uint8_t> owned(der);
    if (found == 1) return adopt(decode({der, static_cast<size_t>(size)}));
    ERR_clear_error();
  }
  return Key();
}

Result<Key> private_key_from_der(ByteView der, KeyStructure structure, ByteView* passphrase) {
  const uint8_t* cursor = start_of(der);
  const auto size = static_cast<long>(der.size());
  if (structure != KeyStructure::kPkcs8) {
    const int type = structure == KeyStructure::kPkcs1 ? EVP_PKEY_RSA : EVP_PKEY_EC;
    return adopt(d2i_PrivateKey(type, nullptr, &cursor, size));
  }
  if (CPointer<X509_SIG, X509_SIG_free>(d2i_X509_SIG(nullptr, &cursor, size))) {
    if (passphrase == nullptr) {
      return type_error("ERR_MISSING_PASSPHRASE", "Passphrase required for encrypted key");
    }
    const BioPointer source = DEVIR_TRY(reading_bio(der));
    return adopt(d2i_PKCS8PrivateKey_bio(source.get(), nullptr, supply_passphrase, passphrase));
  }
  ERR_clear_error();
  cursor = start_of(der);
  const auto info = DEVIR_TRY(own<CPointer<PKCS8_PRIV_KEY_INFO, PKCS8_PRIV_KEY_INFO_free>>(
      d2i_PKCS8_PRIV_KEY_INFO(nullptr, &cursor, size)));
  return adopt(EVP_PKCS82PKEY(info.get()));
}

const char* structure_name(KeyStructure structure) {
  if (structure == KeyStructure::kSpki) return "SubjectPublicKeyInfo";
  return structure == KeyStructure::kPkcs8 ? "PrivateKeyInfo" : "type-specific";
}

}  // namespace

Result<Key> decode_key(Data encoded, bool wants_private, std::optional<KeyStructure> structure,
                       std::optional<Data> passphrase) {
  DEVIR_TRY(int_size(encoded.size()));
  ByteView* phrase = passphrase ? &*passphrase : nullptr;
  if (!structure) {
    if (!wants_private) {
      if (Key key = DEVIR_TRY(public_key_from_pem(encoded))) return key;
    }
    const BioPointer source = DEVIR_TRY(reading_bio(encoded));
    return adopt(PEM_read_bio_PrivateKey(source.get(), nullptr, supply_passphrase, phrase));
  }
  if (structure == KeyStructure::kSpki) return adopt(public_key_from_spki(encoded));
  if (structure == KeyStructure::kPkcs1 && !wants_private) {
    if (auto key = adopt(public_key_from_pkcs1(encoded))) return key;
  }
  return private_key_from_der(encoded, *structure, phrase);
}

Result<Bytes> encode_key(const Key& key, bool is_private, KeyStructure structure, bool as_pem,
                         const EVP_CIPHER* cipher, ByteView passphrase) {
  const BioPointer sink = DEVIR_TRY(writing_bio());
  if (cipher != nullptr && structure != KeyStructure::kPkcs8) {
    // The encoder would take an empty passphrase for a missing one.
    DEVIR_TRY(succeed(PEM_write_bio_PrivateKey_traditional(
        sink.get(), key.get(), cipher, start_of(passphrase), DEVIR_TRY(int_size(passphrase.size())),
        nullptr, nullptr)));
    return Bytes::copy(contents_of(sink));
  }
  const auto encoder = DEVIR_TRY(own<CPointer<OSSL_ENCODER_CTX, OSSL_ENCODER_CTX_free>>(
      OSSL_ENCODER_CTX_new_for_pkey(key.get(), is_private ? EVP_PKEY_KEYPAIR : EVP_PKEY_PUBLIC_KEY,
                                    as_pem ? "PEM" : "DER", structure_name(structure), nullptr)));
  if (cipher != nullptr) {
    DEVIR_TRY(
        succeed(OSSL_ENCODER_CTX_set_cipher(encoder.get(), EVP_CIPHER_get0_name(cipher), nullptr)));
    DEVIR_TRY(succeed(
        OSSL_ENCODER_CTX_set_passphrase(encoder.get(), start_of(passphrase), passphrase.size())));
  }
  DEVIR_TRY(succeed(OSSL_ENCODER_to_bio(encoder.get(), sink.get())));
  return Bytes::copy(contents_of(sink));
}

}  // namespace devir::crypto
