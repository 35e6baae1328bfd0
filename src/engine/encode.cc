#include "engine/encode.h"

#include <simdutf.h>

#include <algorithm>

#include "engine/buffers.h"
#include "engine/strings.h"

namespace devir {
namespace {

/// Makes a one-byte string of the `length` characters that `fill` writes.
Result<v8::Local<v8::String>> build_latin1(v8::Isolate* isolate, size_t length, auto fill) {
  if (length > static_cast<size_t>(v8::String::kMaxLength)) return string_too_long();
  Scratch scratch;
  const MutableByteView text = DEVIR_TRY(scratch.reserve(length));
  fill(text.data());
  return string_from_latin1(isolate, text);
}

Result<v8::Local<v8::String>> encode_ascii(v8::Isolate* isolate, ByteView bytes) {
  return build_latin1(isolate, bytes.size(), [&](uint8_t* text) {
    std::ranges::transform(bytes, text, [](uint8_t byte) { return byte & 0x7f; });
  });
}

[[gnu::always_inline]] inline void write_hex(const uint8_t* __restrict bytes, size_t count,
                                             uint8_t* __restrict text) {
  auto digit = [](uint8_t nibble) -> uint8_t { return nibble + (nibble < 10 ? '0' : 'a' - 10); };
  for (size_t index = 0; index < count; ++index) {
    text[index * 2] = digit(bytes[index] >> 4);
    text[(index * 2) + 1] = digit(bytes[index] & 0xf);
  }
}

Result<v8::Local<v8::String>> encode_hex(v8::Isolate* isolate, ByteView bytes) {
  return build_latin1(isolate, bytes.size() * 2, [&](uint8_t* text) {
    // The compiler vectorises a loop of fixed length.
    constexpr size_t kBlock = 32;
    for (; bytes.size() >= kBlock; bytes = bytes.subspan(kBlock), text += kBlock * 2) {
      write_hex(bytes.data(), kBlock, text);
    }
    write_hex(bytes.data(), bytes.size(), text);
  });
}

Result<v8::Local<v8::String>> encode_base64(v8::Isolate* isolate, ByteView bytes,
                                            simdutf::base64_options alphabet) {
  const size_t length = simdutf::base64_length_from_binary(bytes.size(), alphabet);
  return build_latin1(isolate, length, [&](uint8_t* text) {
    simdutf::binary_to_base64(as_text(bytes).data(), bytes.size(), reinterpret_cast<char*>(text),
                              alphabet);
  });
}

Result<v8::Local<v8::String>> encode_utf16(v8::Isolate* isolate, ByteView bytes) {
  Scratch aligned;
  if (reinterpret_cast<uintptr_t>(bytes.data()) % alignof(char16_t) != 0) {
    const MutableByteView copy = DEVIR_TRY(aligned.reserve(bytes.size()));
    std::ranges::copy(bytes, copy.begin());
    bytes = copy;
  }
  return string_from_utf16(isolate,
                           {reinterpret_cast<const char16_t*>(bytes.data()), bytes.size() / 2});
}

}  // namespace

Result<v8::Local<v8::Value>> encode(v8::Isolate* isolate, ByteView bytes, Encoding encoding) {
  switch (encoding) {
    case Encoding::kUtf8:
      return string_from_utf8(isolate, as_text(bytes));
    case Encoding::kLatin1:
      return string_from_latin1(isolate, bytes);
    case Encoding::kAscii:
      return encode_ascii(isolate, bytes);
    case Encoding::kUtf16le:
      return encode_utf16(isolate, bytes);
    case Encoding::kHex:
      return encode_hex(isolate, bytes);
    case Encoding::kBase64:
      return encode_base64(isolate, bytes, simdutf::base64_default);
    case Encoding::kBase64Url:
      return encode_base64(isolate, bytes, simdutf::base64_url);
    case Encoding::kBuffer:
      return copy_to_array_buffer(isolate, bytes);
  }
  std::unreachable();
}

}  // namespace devir
