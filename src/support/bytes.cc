#include "support/bytes.h"

#include <algorithm>

namespace devir {

Result<Bytes> Bytes::allocate(size_t size) {
  Bytes bytes;
  DEVIR_TRY(bytes.resize(size));
  return bytes;
}

Result<Bytes> Bytes::copy(ByteView source) {
  Bytes bytes = DEVIR_TRY(allocate(source.size()));
  std::ranges::copy(source, bytes.data());
  return bytes;
}

Result<void> Bytes::resize(size_t size) {
  if (size == size_) return {};
  if (size == 0) {
    *this = {};
    return {};
  }
  auto* moved = static_cast<uint8_t*>(std::realloc(data_.get(), size));
  if (moved == nullptr) return out_of_memory();
  std::ignore = data_.release();
  data_.reset(moved);
  size_ = size;
  return {};
}

Result<Bytes> Scratch::keep(ByteView used) && {
  if (used.data() != large_.data()) return Bytes::copy(used);
  DEVIR_TRY(large_.resize(used.size()));
  return std::move(large_);
}

}  // namespace devir
