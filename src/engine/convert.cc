#include "engine/convert.h"

namespace devir {

Result<std::string> Convert<std::string>::from_js(v8::Isolate* isolate,
                                                  v8::Local<v8::Value> value) {
  if (!value->IsString()) return wrong_type("a string");
  Scratch scratch;
  return std::string(DEVIR_TRY(to_utf8(isolate, value.As<v8::String>(), scratch)));
}

Result<Bytes> Convert<Bytes>::from_js(v8::Isolate* /*isolate*/, v8::Local<v8::Value> value) {
  BufferSource source;
  if (!source.reset(value)) return wrong_type("a buffer");
  return Bytes::copy(source.read());
}

Result<HeldBytes> Convert<HeldBytes>::from_js(v8::Isolate* /*isolate*/,
                                              v8::Local<v8::Value> value) {
  BufferSource source;
  if (!source.reset(value)) return wrong_type("a buffer");
  return source.hold_to_read();
}

JsResult Convert<Encoded>::to_js(v8::Isolate* isolate, Encoded value) {
  if (value.encoding == Encoding::kBuffer) return to_array_buffer(isolate, std::move(value.bytes));
  return encode(isolate, value.bytes.view(), value.encoding);
}

}  // namespace devir
