#pragma once

#include <memory>

namespace devir {

template <auto Free>
struct FreeWith {
  void operator()(auto* pointer) const { Free(pointer); }
};

/// Owns an object of a C library: `CPointer<EVP_MD_CTX, EVP_MD_CTX_free>`.
template <class T, auto Free>
using CPointer = std::unique_ptr<T, FreeWith<Free>>;

}  // namespace devir
