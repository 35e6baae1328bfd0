#pragma once

#include <v8.h>

#include <array>
#include <memory>

#include "support/bytes.h"

namespace devir {

/// Hands the memory to an ArrayBuffer, without a copy.
v8::Local<v8::ArrayBuffer> to_array_buffer(v8::Isolate* isolate, Bytes bytes);

/// Its bytes are not cleared.
Result<v8::Local<v8::ArrayBuffer>> allocate_array_buffer(v8::Isolate* isolate, size_t size);

Result<v8::Local<v8::ArrayBuffer>> copy_to_array_buffer(v8::Isolate* isolate, ByteView bytes);

/// Bytes that stay valid whatever JavaScript does to their buffer, on any thread.
class HeldBytes {
 public:
  HeldBytes() = default;
  explicit HeldBytes(Bytes copy) : copy_(std::move(copy)), span_(copy_.span()) {}

  [[nodiscard]] MutableByteView span() const { return span_; }

  /// On the isolate's thread, after writing: a buffer that can shrink was lent as a copy, and gets
  /// as much of the result as still fits.
  void write_back();

 private:
  friend class BufferSource;

  std::shared_ptr<v8::BackingStore> store_;
  size_t offset_ = 0;
  Bytes copy_;
  MutableByteView span_;
};

/// An ArrayBuffer, SharedArrayBuffer, typed array or DataView. The views that it gives are good
/// only until JavaScript next runs; a detached buffer is empty.
class BufferSource {
 public:
  BufferSource() {}  // NOLINT(*-use-equals-default): value-initialisation must not clear the array.

  /// Returns false for any other value.
  bool reset(v8::Local<v8::Value> value);

  ByteView read();
  [[nodiscard]] MutableByteView write() const;

  Result<HeldBytes> hold_to_read();
  [[nodiscard]] Result<HeldBytes> hold_to_write() const;

 private:
  v8::Local<v8::Value> value_;
  bool is_view_ = false;
  /// V8 keeps typed arrays this small in its moving heap; copying one is faster than moving it out.
  std::array<uint8_t, 64> small_;
};

}  // namespace devir
