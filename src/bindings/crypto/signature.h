#pragma once

#include <optional>

#include "bindings/crypto/algorithm.h"
#include "bindings/crypto/key.h"

namespace devir::crypto {

struct SignatureScheme {
  /// Absent for the key's own choice.
  Digest digest;
  /// Whether the data is a digest already.
  bool is_digested = false;
  std::optional<int> padding;
  std::optional<int> salt_length;
  /// Whether a DSA or ECDSA signature is r and s side by side (IEEE P1363) rather than DER.
  bool is_concatenated = false;
  Bytes context;

  static constexpr std::tuple kFields{Field{"digest", &SignatureScheme::digest},
                                      Field{"isDigested", &SignatureScheme::is_digested},
                                      Field{"padding", &SignatureScheme::padding},
                                      Field{"saltLength", &SignatureScheme::salt_length},
                                      Field{"isConcatenated", &SignatureScheme::is_concatenated},
                                      Field{"context", &SignatureScheme::context}};
};

Result<Bytes> sign(const Key& key, const SignatureScheme& scheme, Data data);
Result<bool> verify(const Key& key, const SignatureScheme& scheme, Data data, ByteView signature);

}  // namespace devir::crypto
