#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include "support/result.h"

namespace devir {

using ByteView = std::span<const uint8_t>;
using MutableByteView = std::span<uint8_t>;

inline ByteView as_bytes(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

inline std::string_view as_text(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// The parameter type of an operation that takes bytes, or a string as its UTF-8.
struct Data : ByteView {};

/// Bytes on the heap. They start uninitialised, and become an ArrayBuffer without a copy.
class Bytes {
 public:
  Bytes() = default;
  Bytes(Bytes&& other) noexcept
      : data_(std::move(other.data_)), size_(std::exchange(other.size_, 0)) {}
  Bytes& operator=(Bytes&& other) noexcept {
    data_ = std::move(other.data_);
    size_ = std::exchange(other.size_, 0);
    return *this;
  }
  ~Bytes() = default;

  static Result<Bytes> allocate(size_t size);
  static Result<Bytes> copy(ByteView source);

  /// Takes over memory from `malloc`.
  static Bytes adopt(uint8_t* data, size_t size) {
    Bytes bytes;
    bytes.data_.reset(data);
    bytes.size_ = size;
    return bytes;
  }

  /// Keeps the content that fits. Added bytes are uninitialised.
  Result<void> resize(size_t size);

  /// Gives up the memory, which the caller must `free`.
  [[nodiscard]] uint8_t* release() {
    size_ = 0;
    return data_.release();
  }

  [[nodiscard]] uint8_t* data() { return data_.get(); }
  [[nodiscard]] const uint8_t* data() const { return data_.get(); }
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] ByteView view() const { return {data(), size_}; }
  [[nodiscard]] MutableByteView span() { return {data(), size_}; }

 private:
  struct Free {
    void operator()(uint8_t* data) const { std::free(data); }
  };

  std::unique_ptr<uint8_t, Free> data_;
  size_t size_ = 0;
};

/// Working memory that is on the stack unless much is asked for.
class Scratch {
 public:
  Scratch() {}  // NOLINT(*-use-equals-default): value-initialisation must not clear the array.

  /// Returns room for `size` bytes, and takes back any room given before.
  Result<MutableByteView> reserve(size_t size) {
    if (size <= sizeof small_) return MutableByteView(small_, size);
    large_ = DEVIR_TRY(Bytes::allocate(size));
    return large_.span();
  }

  /// Makes `used`, the start of the reserved room, outlive this object.
  Result<Bytes> keep(ByteView used) &&;

 private:
  alignas(16) uint8_t small_[2048];
  Bytes large_;
};

}  // namespace devir
