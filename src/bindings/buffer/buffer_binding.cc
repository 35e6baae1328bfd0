// Allocation, codecs, comparison and search for Buffer. Every range is clamped to its buffer.

#include <simdutf.h>

#include <algorithm>
#include <cstring>

#include "bindings/buffer/decode.h"
#include "engine/function.h"

namespace devir {
namespace {

using Text = v8::Local<v8::String>;

constexpr double kNotFound = -1;

template <class View>
View part(View bytes, size_t start, size_t end) {
  end = std::min(end, bytes.size());
  return start < end ? bytes.subspan(start, end - start) : View();
}

void forbid_detaching(v8::Isolate* isolate, v8::Local<v8::ArrayBuffer> buffer) {
  buffer->SetDetachKey(v8::True(isolate));
}

Result<size_t> write_text(v8::Isolate* isolate, MutableByteView bytes, Text text, size_t start,
                          size_t end, Encoding encoding) {
  return decode_into(isolate, text, encoding, part(bytes, start, end));
}

JsResult read_text(v8::Isolate* isolate, ByteView bytes, size_t start, size_t end,
                   Encoding encoding) {
  return encode(isolate, part(bytes, start, end), encoding);
}

int32_t compare(ByteView first, ByteView second) {
  const size_t shared = std::min(first.size(), second.size());
  const int order = shared == 0 ? 0 : std::memcmp(first.data(), second.data(), shared);
  if (order != 0) return order < 0 ? -1 : 1;
  if (first.size() == second.size()) return 0;
  return first.size() < second.size() ? -1 : 1;
}

void copy(ByteView source, size_t start, size_t end, MutableByteView target, size_t target_start) {
  source = part(source, start, end);
  target = part(target, target_start, target_start + source.size());
  if (!target.empty()) std::memmove(target.data(), source.data(), target.size());
}

void fill(MutableByteView bytes, size_t start, size_t end, ByteView pattern) {
  bytes = part(bytes, start, end);
  size_t filled = std::min(pattern.size(), bytes.size());
  if (filled == 0) return;
  std::memmove(bytes.data(), pattern.data(), filled);
  for (; filled < bytes.size(); filled *= 2) {
    std::memcpy(bytes.data() + filled, bytes.data(), std::min(filled, bytes.size() - filled));
  }
}

double find_byte(ByteView bytes, size_t start, size_t end, uint8_t byte) {
  const ByteView range = part(bytes, start, end);
  const void* match = range.empty() ? nullptr : std::memchr(range.data(), byte, range.size());
  if (match == nullptr) return kNotFound;
  return static_cast<double>(static_cast<const uint8_t*>(match) - bytes.data());
}

/// The first match within the range that starts at a multiple of `unit`.
double find_first(ByteView bytes, size_t start, size_t end, Data needle, size_t unit) {
  for (ByteView rest = part(bytes, start, end); !rest.empty() && !needle.empty();) {
    const void* match = memmem(rest.data(), rest.size(), needle.data(), needle.size());
    if (match == nullptr) break;
    const size_t index = static_cast<const uint8_t*>(match) - bytes.data();
    if (unit < 2 || index % unit == 0) return static_cast<double>(index);
    rest = part(bytes, index + 1, end);
  }
  return kNotFound;
}

const uint8_t* last_match(ByteView bytes, ByteView needle) {
  if (needle.empty() || needle.size() > bytes.size()) return nullptr;
  // Comparing at every candidate is quadratic in the worst case, so only short needles do it.
  constexpr size_t kShort = 32;
  if (needle.size() > kShort) {
    const auto match = std::search(bytes.rbegin(), bytes.rend(),
                                   std::boyer_moore_searcher(needle.rbegin(), needle.rend()));
    return match == bytes.rend() ? nullptr : std::to_address(match.base()) - needle.size();
  }
  for (size_t starts = bytes.size() - needle.size() + 1; starts > 0;) {
    const auto* candidate = static_cast<const uint8_t*>(memrchr(bytes.data(), needle[0], starts));
    if (candidate == nullptr || std::memcmp(candidate, needle.data(), needle.size()) == 0) {
      return candidate;
    }
    starts = candidate - bytes.data();
  }
  return nullptr;
}

/// The last match that is over by `end` and starts at a multiple of `unit`.
double find_last(ByteView bytes, size_t end, Data needle, size_t unit) {
  while (const uint8_t* match = last_match(part(bytes, 0, end), needle)) {
    const size_t index = match - bytes.data();
    if (unit < 2 || index % unit == 0) return static_cast<double>(index);
    end = index + needle.size() - 1;
  }
  return kNotFound;
}

template <class Word>
void swap_words(MutableByteView bytes) {
  for (; bytes.size() >= sizeof(Word); bytes = bytes.subspan(sizeof(Word))) {
    Word word;
    std::memcpy(&word, bytes.data(), sizeof word);
    word = std::byteswap(word);
    std::memcpy(bytes.data(), &word, sizeof word);
  }
}

bool is_utf8(ByteView bytes) {
  return simdutf::validate_utf8(as_text(bytes).data(), bytes.size());
}

bool is_ascii(ByteView bytes) {
  return simdutf::validate_ascii(as_text(bytes).data(), bytes.size());
}

/// Base64 as the web decodes it. A failure is 0 for a wrong character and 1 for a wrong length.
JsResult base64_to_latin1(v8::Isolate* isolate, std::string_view text) {
  Scratch scratch;
  const MutableByteView bytes = DEVIR_TRY(scratch.reserve(text.size()));
  const simdutf::result result =
      simdutf::base64_to_binary(text.data(), text.size(), reinterpret_cast<char*>(bytes.data()));
  if (result.error == simdutf::SUCCESS)
    return string_from_latin1(isolate, bytes.first(result.count));
  return to_js(isolate, result.error == simdutf::BASE64_INPUT_REMAINDER ? 1 : 0);
}

/// Undefined if the text is not Latin-1.
JsResult latin1_to_base64(v8::Isolate* isolate, Text text) {
  if (!text->IsOneByte() && !text->ContainsOnlyOneByte()) return v8::Undefined(isolate);
  Scratch scratch;
  const MutableByteView bytes = DEVIR_TRY(scratch.reserve(text->Length()));
  DEVIR_TRY(decode_into(isolate, text, Encoding::kLatin1, bytes));
  return encode(isolate, bytes, Encoding::kBase64);
}

constexpr Export kExports[] = {
    function<allocate_array_buffer>("allocate"),
    function<forbid_detaching>("forbidDetaching"),
    function<decoded_size>("decodedSize"),
    function<decode>("decode"),
    function<write_text>("writeText"),
    function<read_text>("readText"),
    function<compare>("compare"),
    function<copy>("copy"),
    function<fill>("fill"),
    function<find_byte>("findByte"),
    function<find_first>("findFirst"),
    function<find_last>("findLast"),
    function<swap_words<uint16_t>>("swap16"),
    function<swap_words<uint32_t>>("swap32"),
    function<swap_words<uint64_t>>("swap64"),
    function<is_utf8>("isUtf8"),
    function<is_ascii>("isAscii"),
    function<base64_to_latin1>("base64ToLatin1"),
    function<latin1_to_base64>("latin1ToBase64"),
    constant("MAX_STRING_LENGTH", v8::String::kMaxLength),
};

}  // namespace

extern constexpr Binding buffer_binding{kExports};

}  // namespace devir
