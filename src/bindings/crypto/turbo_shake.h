#pragma once

// TurboSHAKE and KangarooTwelve (RFC 9861), which OpenSSL lacks.

#include "support/bytes.h"

namespace devir::crypto {

/// `is_wide` chooses 256 bits of security rather than 128.
Result<Bytes> turbo_shake(bool is_wide, ByteView message, uint8_t domain, size_t size);
Result<Bytes> kangaroo_twelve(bool is_wide, ByteView message, ByteView customization, size_t size);

}  // namespace devir::crypto
