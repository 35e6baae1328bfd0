#pragma once

#include "bindings/crypto/openssl.h"

namespace devir::crypto {

/// Fills `output` by PBKDF2 with HMAC (RFC 8018).
Result<void> pbkdf2(const EVP_MD* digest, ByteView password, ByteView salt, uint32_t iterations,
                    MutableByteView output);

}  // namespace devir::crypto
