#pragma once

#include "bindings/crypto/openssl.h"
#include "engine/convert.h"

namespace devir::crypto {

/// Bytes that are wiped when they are freed, also after they have become an ArrayBuffer.
class Secret {
 public:
  explicit Secret(Bytes bytes) : bytes_(std::move(bytes)) {}
  Secret(Secret&&) noexcept = default;
  Secret& operator=(Secret&& other) noexcept {
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Secret() {
    if (!bytes_.empty()) OPENSSL_cleanse(bytes_.data(), bytes_.size());
  }

  [[nodiscard]] ByteView view() const { return bytes_.view(); }

  v8::Local<v8::ArrayBuffer> to_array_buffer(v8::Isolate* isolate) && {
    const size_t size = bytes_.size();
    if (size == 0) return v8::ArrayBuffer::New(isolate, 0);
    auto wipe = [](void* data, size_t length, void*) {
      OPENSSL_cleanse(data, length);
      std::free(data);
    };
    return v8::ArrayBuffer::New(
        isolate, v8::ArrayBuffer::NewBackingStore(bytes_.release(), size, wipe, nullptr));
  }

 private:
  Bytes bytes_;
};

}  // namespace devir::crypto

template <>
struct devir::Convert<devir::crypto::Secret> {
  static Result<crypto::Secret> from_js(v8::Isolate* isolate, v8::Local<v8::Value> value) {
    return crypto::Secret(DEVIR_TRY(devir::from_js<Bytes>(isolate, value)));
  }
  static JsResult to_js(v8::Isolate* isolate, crypto::Secret secret) {
    return std::move(secret).to_array_buffer(isolate);
  }
};
