#include "engine/buffers.h"

#include <algorithm>

namespace devir {
namespace {

/// V8 paces its young collections by what is allocated on its heap, which a buffer's bytes are not.
/// A stream would so go through 64 MB of new memory between two of them. Charging the heap a share
/// of the bytes lets it use the same few megabytes again, while they are in the processor's cache.
void charge_young_generation(v8::Isolate* isolate, size_t size) {
  constexpr size_t kBytesPerCharge = size_t{256} << 10;
  constexpr int kSlotsPerCharge = kBytesPerCharge / 4 / sizeof(void*);
  constexpr size_t kMostCharges = 16;
  thread_local size_t uncharged = 0;
  uncharged += std::min(size, kMostCharges * kBytesPerCharge);
  for (; uncharged >= kBytesPerCharge; uncharged -= kBytesPerCharge) {
    const v8::HandleScope handles(isolate);
    v8::PrimitiveArray::New(isolate, kSlotsPerCharge);
  }
}

}  // namespace

v8::Local<v8::ArrayBuffer> to_array_buffer(v8::Isolate* isolate, Bytes bytes) {
  const size_t size = bytes.size();
  if (size == 0) return v8::ArrayBuffer::New(isolate, 0);
  charge_young_generation(isolate, size);
  auto free = [](void* data, size_t, void*) { std::free(data); };
  return v8::ArrayBuffer::New(
      isolate, v8::ArrayBuffer::NewBackingStore(bytes.release(), size, free, nullptr));
}

Result<v8::Local<v8::ArrayBuffer>> allocate_array_buffer(v8::Isolate* isolate, size_t size) {
  charge_young_generation(isolate, size);
  v8::Local<v8::ArrayBuffer> buffer;
  constexpr auto kUninitialized = v8::BackingStoreInitializationMode::kUninitialized;
  if (size > v8::ArrayBuffer::kMaxByteLength ||
      !v8::ArrayBuffer::MaybeNew(isolate, size, kUninitialized).ToLocal(&buffer)) {
    return range_error("ERR_MEMORY_ALLOCATION_FAILED", "Array buffer allocation failed");
  }
  return buffer;
}

Result<v8::Local<v8::ArrayBuffer>> copy_to_array_buffer(v8::Isolate* isolate, ByteView bytes) {
  const auto buffer = DEVIR_TRY(allocate_array_buffer(isolate, bytes.size()));
  std::ranges::copy(bytes, static_cast<uint8_t*>(buffer->Data()));
  return buffer;
}

void HeldBytes::write_back() {
  if (!store_ || copy_.empty() || store_->ByteLength() <= offset_) return;
  std::copy_n(copy_.data(), std::min(copy_.size(), store_->ByteLength() - offset_),
              static_cast<uint8_t*>(store_->Data()) + offset_);
}

bool BufferSource::reset(v8::Local<v8::Value> value) {
  value_ = value;
  is_view_ = value->IsArrayBufferView();
  return is_view_ || value->IsArrayBuffer() || value->IsSharedArrayBuffer();
}

ByteView BufferSource::read() {
  if (!is_view_) return write();
  const auto contents = value_.As<v8::ArrayBufferView>()->GetContents(small_);
  return {contents.data(), contents.size()};
}

MutableByteView BufferSource::write() const {
  if (is_view_) {
    const auto view = value_.As<v8::ArrayBufferView>();
    // An array without a buffer is in V8's moving heap, and asking for its buffer moves it out.
    if (view->HasBuffer()) {
      const auto contents = view->GetContents({});
      return {contents.data(), contents.size()};
    }
    const size_t size = view->ByteLength();
    if (size == 0) return {};
    return {static_cast<uint8_t*>(view->Buffer()->Data()) + view->ByteOffset(), size};
  }
  auto whole = [](auto buffer) {
    return MutableByteView(static_cast<uint8_t*>(buffer->Data()), buffer->ByteLength());
  };
  return value_->IsArrayBuffer() ? whole(value_.As<v8::ArrayBuffer>())
                                 : whole(value_.As<v8::SharedArrayBuffer>());
}

Result<HeldBytes> BufferSource::hold_to_read() {
  const ByteView bytes = read();
  constexpr size_t kCheaperToCopy = 1024;
  if (bytes.size() <= kCheaperToCopy) return HeldBytes(DEVIR_TRY(Bytes::copy(bytes)));
  return hold_to_write();
}

Result<HeldBytes> BufferSource::hold_to_write() const {
  const MutableByteView bytes = write();
  if (bytes.empty()) return HeldBytes();

  HeldBytes held;
  if (is_view_) {
    held.store_ = value_.As<v8::ArrayBufferView>()->Buffer()->GetBackingStore();
  } else if (value_->IsArrayBuffer()) {
    held.store_ = value_.As<v8::ArrayBuffer>()->GetBackingStore();
  } else {
    held.store_ = value_.As<v8::SharedArrayBuffer>()->GetBackingStore();
  }
  held.span_ = bytes;

  // Sharing the store survives a detach, but a shrink takes the pages away.
  if (held.store_->IsResizableByUserJavaScript() && !held.store_->IsShared()) {
    held.offset_ = bytes.data() - static_cast<uint8_t*>(held.store_->Data());
    held.copy_ = DEVIR_TRY(Bytes::copy(bytes));
    held.span_ = held.copy_.span();
  }
  return held;
}

}  // namespace devir
