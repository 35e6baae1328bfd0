#include "engine/strings.h"

#include <simdutf.h>

#include <cstring>

namespace devir {
namespace {

constexpr auto kMaxLength = static_cast<size_t>(v8::String::kMaxLength);

Result<v8::Local<v8::String>> unless_too_long(v8::MaybeLocal<v8::String> string) {
  if (string.IsEmpty()) return string_too_long();
  return string.ToLocalChecked();
}

}  // namespace

Failure string_too_long() {
  return error("ERR_STRING_TOO_LONG", "Cannot create a string longer than 0x1fffffe8 characters");
}

v8::Local<v8::String> intern(v8::Isolate* isolate, std::string_view name) {
  return v8::String::NewFromUtf8(isolate, name.data(), v8::NewStringType::kInternalized,
                                 static_cast<int>(name.size()))
      .ToLocalChecked();
}

Result<v8::Local<v8::String>> string_from_latin1(v8::Isolate* isolate, ByteView text) {
  if (text.size() > kMaxLength) return string_too_long();
  return unless_too_long(v8::String::NewFromOneByte(
      isolate, text.data(), v8::NewStringType::kNormal, static_cast<int>(text.size())));
}

Result<v8::Local<v8::String>> string_from_utf16(v8::Isolate* isolate, std::u16string_view text) {
  if (text.size() > kMaxLength) return string_too_long();
  return unless_too_long(
      v8::String::NewFromTwoByte(isolate, reinterpret_cast<const uint16_t*>(text.data()),
                                 v8::NewStringType::kNormal, static_cast<int>(text.size())));
}

Result<v8::Local<v8::String>> string_from_utf8(v8::Isolate* isolate, std::string_view text) {
  const simdutf::result ascii = simdutf::validate_ascii_with_errors(text.data(), text.size());
  if (ascii.error == simdutf::SUCCESS) return string_from_latin1(isolate, as_bytes(text));
  constexpr size_t kMostBytesInAUnit = 3;
  if (text.size() > kMaxLength * kMostBytesInAUnit) return string_too_long();

  Scratch scratch;
  const MutableByteView room = DEVIR_TRY(scratch.reserve(text.size() * 2));
  // V8 would narrow Latin-1 itself, but a byte at a time.
  auto* latin1 = reinterpret_cast<char*>(room.data());
  constexpr uint8_t kLastLatin1Lead = 0xc3;
  if (as_bytes(text)[ascii.count] <= kLastLatin1Lead) {
    const size_t length = simdutf::convert_utf8_to_latin1(text.data(), text.size(), latin1);
    if (length > 0) return string_from_latin1(isolate, room.first(length));
  }
  auto* units = reinterpret_cast<char16_t*>(room.data());
  const size_t length = simdutf::convert_utf8_to_utf16le(text.data(), text.size(), units);
  if (length > 0) return string_from_utf16(isolate, {units, length});

  // Only V8's slower decoder replaces what is invalid.
  return unless_too_long(v8::String::NewFromUtf8(isolate, text.data(), v8::NewStringType::kNormal,
                                                 static_cast<int>(text.size())));
}

Result<std::string_view> to_utf8(v8::Isolate* isolate, v8::Local<v8::String> string,
                                 Scratch& scratch) {
  // Pages of the worst case that stay untouched cost nothing, and spare a pass to measure.
  const size_t most = static_cast<size_t>(string->Length()) * (string->IsOneByte() ? 2 : 3);
  auto* output = reinterpret_cast<char*>(DEVIR_TRY(scratch.reserve(most + 1)).data());
  const size_t size = [&]() -> size_t {
    const v8::String::ValueView view(isolate, string);
    const size_t length = view.length();
    if (length == 0) return 0;
    if (!view.is_one_byte()) {
      const auto* units = reinterpret_cast<const char16_t*>(view.data16());
      return simdutf::convert_utf16le_to_utf8(units, length, output);
    }
    const auto* latin1 = reinterpret_cast<const char*>(view.data8());
    if (!simdutf::validate_ascii(latin1, length)) {
      return simdutf::convert_latin1_to_utf8(latin1, length, output);
    }
    std::memcpy(output, latin1, length);
    return length;
  }();

  // simdutf converts nothing if there is a lone surrogate.
  const size_t written =
      size > 0
          ? size
          : string->WriteUtf8V2(isolate, output, most, v8::String::WriteFlags::kReplaceInvalidUtf8);
  output[written] = '\0';
  return std::string_view(output, written);
}

}  // namespace devir
