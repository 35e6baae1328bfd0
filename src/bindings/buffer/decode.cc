#include "bindings/buffer/decode.h"

#include <simdutf.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace devir {
namespace {

using ValueView = v8::String::ValueView;
using DigitTable = std::array<uint8_t, 256>;

constexpr uint8_t kNoDigit = 0xff;

/// Each character's place in whichever alphabet has it.
constexpr DigitTable digit_table(std::initializer_list<std::string_view> alphabets) {
  DigitTable table;
  table.fill(kNoDigit);
  for (const std::string_view alphabet : alphabets) {
    for (size_t value = 0; value < alphabet.size(); ++value) table[alphabet[value]] = value;
  }
  return table;
}

constexpr DigitTable kHexDigits = digit_table({"0123456789abcdef", "0123456789ABCDEF"});
constexpr DigitTable kBase64Digits =
    digit_table({"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
                 "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"});

const char* latin1_of(const ValueView& view) {
  return reinterpret_cast<const char*>(view.data8());
}

const char16_t* utf16_of(const ValueView& view) {
  return reinterpret_cast<const char16_t*>(view.data16());
}

/// Calls `read` with the low byte of each of the string's units.
Result<size_t> with_low_bytes(v8::Isolate* isolate, v8::Local<v8::String> text, auto read) {
  const ValueView view(isolate, text);
  if (view.is_one_byte()) return read(ByteView(view.data8(), view.length()));
  Scratch scratch;
  const MutableByteView narrow = DEVIR_TRY(scratch.reserve(view.length()));
  std::copy_n(view.data16(), view.length(), narrow.data());
  return read(narrow);
}

constexpr size_t kHexBlock = 32;

/// Arithmetic over a fixed length, which the compiler vectorises. Writes nothing if a digit is bad.
bool decode_hex_block(const uint8_t* text, uint8_t* output) {
  std::array<uint8_t, kHexBlock * 2> nibbles;
  uint8_t is_bad = 0;
  for (size_t index = 0; index < nibbles.size(); ++index) {
    const uint8_t digit = text[index] - '0';
    const uint8_t letter = (text[index] | 0x20) - 'a';
    is_bad |= static_cast<uint8_t>(digit > 9) & static_cast<uint8_t>(letter > 5);
    nibbles[index] = std::min<uint8_t>(digit, letter + 10);
  }
  if (is_bad != 0) return false;
  for (size_t index = 0; index < kHexBlock; ++index) {
    output[index] = (nibbles[index * 2] << 4) | nibbles[(index * 2) + 1];
  }
  return true;
}

/// Stops at the first pair that is not hexadecimal.
size_t decode_hex(ByteView text, MutableByteView output) {
  const size_t count = std::min(text.size() / 2, output.size());
  size_t index = 0;
  while (index + kHexBlock <= count && decode_hex_block(&text[index * 2], &output[index]))
    index += kHexBlock;
  for (; index < count; ++index) {
    const uint8_t high = kHexDigits[text[index * 2]];
    const uint8_t low = kHexDigits[text[(index * 2) + 1]];
    if ((high | low) == kNoDigit) return index;
    output[index] = (high << 4) | low;
  }
  return count;
}

/// Skips what is in neither alphabet, and stops at padding.
size_t decode_base64_leniently(ByteView text, MutableByteView output) {
  size_t written = 0;
  uint32_t bits = 0;
  int bit_count = 0;
  for (const uint8_t character : text) {
    if (character == '=' || written == output.size()) break;
    if (kBase64Digits[character] == kNoDigit) continue;
    bits = (bits << 6) | kBase64Digits[character];
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    output[written++] = bits >> bit_count;
  }
  return written;
}

size_t decode_base64(ByteView text, MutableByteView output) {
  const char* characters = as_text(text).data();
  if (simdutf::maximal_binary_length_from_base64(characters, text.size()) <= output.size()) {
    const simdutf::result result =
        simdutf::base64_to_binary(characters, text.size(), reinterpret_cast<char*>(output.data()),
                                  simdutf::base64_default_or_url);
    if (result.error == simdutf::SUCCESS) return result.count;
  }
  return decode_base64_leniently(text, output);
}

/// Converts with SIMD if the whole text fits and has no lone surrogate.
std::optional<size_t> try_whole_utf8(const ValueView& view, MutableByteView output) {
  const size_t length = view.length();
  auto* bytes = reinterpret_cast<char*>(output.data());
  if (view.is_one_byte()) {
    const size_t head = std::min(length, output.size());
    if (simdutf::validate_ascii(latin1_of(view), head)) {
      std::memcpy(bytes, view.data8(), head);
      return head;
    }
    if (simdutf::utf8_length_from_latin1(latin1_of(view), length) > output.size()) return {};
    return simdutf::convert_latin1_to_utf8(latin1_of(view), length, bytes);
  }
  const bool fits = length * 3 <= output.size() ||
                    (length <= output.size() &&
                     simdutf::utf8_length_from_utf16le(utf16_of(view), length) <= output.size());
  if (!fits) return {};
  const size_t written = simdutf::convert_utf16le_to_utf8(utf16_of(view), length, bytes);
  return written > 0 ? std::optional(written) : std::nullopt;
}

size_t decode_utf8(v8::Isolate* isolate, v8::Local<v8::String> text, MutableByteView output) {
  if (const auto written = try_whole_utf8(ValueView(isolate, text), output)) return *written;
  return text->WriteUtf8V2(isolate, reinterpret_cast<char*>(output.data()), output.size(),
                           v8::String::WriteFlags::kReplaceInvalidUtf8);
}

size_t decode_utf16(const ValueView& view, MutableByteView output) {
  const size_t count = std::min<size_t>(view.length(), output.size() / 2);
  if (!view.is_one_byte()) {
    std::memcpy(output.data(), view.data16(), count * 2);
    return count * 2;
  }
  const uint8_t* latin1 = view.data8();
  for (size_t index = 0; index < count; ++index) {
    output[index * 2] = latin1[index];
    output[(index * 2) + 1] = 0;
  }
  return count * 2;
}

size_t utf8_size(const ValueView& view) {
  if (view.is_one_byte()) return simdutf::utf8_length_from_latin1(latin1_of(view), view.length());
  return simdutf::utf8_length_from_utf16le_with_replacement(utf16_of(view), view.length()).count;
}

size_t base64_size(const ValueView& view) {
  size_t length = view.length();
  auto is_padding = [&](size_t index) {
    return (view.is_one_byte() ? view.data8()[index] : view.data16()[index]) == '=';
  };
  if (length > 0 && is_padding(length - 1)) --length;
  if (length > 1 && is_padding(length - 1)) --length;
  return length * 3 / 4;
}

}  // namespace

size_t decoded_size(v8::Isolate* isolate, v8::Local<v8::String> text, Encoding encoding) {
  const size_t length = text->Length();
  switch (encoding) {
    case Encoding::kUtf8:
    case Encoding::kBuffer:
      return utf8_size(ValueView(isolate, text));
    case Encoding::kLatin1:
    case Encoding::kAscii:
      return length;
    case Encoding::kUtf16le:
      return length * 2;
    case Encoding::kHex:
      return length / 2;
    case Encoding::kBase64:
    case Encoding::kBase64Url:
      return base64_size(ValueView(isolate, text));
  }
  std::unreachable();
}

Result<size_t> decode_into(v8::Isolate* isolate, v8::Local<v8::String> text, Encoding encoding,
                           MutableByteView output) {
  if (output.empty()) return 0;
  switch (encoding) {
    case Encoding::kUtf8:
    case Encoding::kBuffer:
      return decode_utf8(isolate, text, output);
    case Encoding::kLatin1:
    case Encoding::kAscii: {
      const size_t count = std::min<size_t>(text->Length(), output.size());
      text->WriteOneByteV2(isolate, 0, count, output.data());
      return count;
    }
    case Encoding::kUtf16le:
      return decode_utf16(ValueView(isolate, text), output);
    case Encoding::kHex:
      return with_low_bytes(isolate, text, [&](ByteView low) { return decode_hex(low, output); });
    case Encoding::kBase64:
    case Encoding::kBase64Url:
      return with_low_bytes(isolate, text,
                            [&](ByteView low) { return decode_base64(low, output); });
  }
  std::unreachable();
}

Result<Bytes> decode(v8::Isolate* isolate, v8::Local<v8::String> text, Encoding encoding) {
  // Measuring two-byte text takes longer than giving back what the worst case did not need.
  const bool assumes_worst = encoding == Encoding::kUtf8 && !text->IsOneByte();
  const size_t room =
      assumes_worst ? size_t{3} * text->Length() : decoded_size(isolate, text, encoding);
  Bytes bytes = DEVIR_TRY(Bytes::allocate(room));
  const size_t written = DEVIR_TRY(decode_into(isolate, text, encoding, bytes.span()));
  if (written < bytes.size()) DEVIR_TRY(bytes.resize(written));
  return bytes;
}

}  // namespace devir
