#pragma once

#include <cstdint>

#include "support/bytes.h"

namespace devir {

/// Node's names for bytes as text. lib/internal/encodings.js numbers them alike.
enum class Encoding : uint8_t {
  kUtf8,
  kLatin1,
  kAscii,
  kUtf16le,
  kHex,
  kBase64,
  kBase64Url,
  kBuffer,  ///< No text at all: the bytes themselves.
  kLast = kBuffer,
};

/// A result that reaches JavaScript as a string in `encoding`, or as an ArrayBuffer.
struct Encoded {
  Bytes bytes;
  Encoding encoding;
};

}  // namespace devir
