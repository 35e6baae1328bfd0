// The encodings of the web beyond those of Buffer, by ICU.

#include <simdutf.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#include "engine/wrapper.h"

namespace devir {
namespace {

constexpr char16_t kReplacement = 0xfffd;

/// ICU's own substitute is a control character in some encodings.
void replace_invalid(const void* /*context*/, UConverterToUnicodeArgs* arguments,
                     const char* /*bytes*/, int32_t /*length*/, UConverterCallbackReason reason,
                     UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  *status = U_ZERO_ERROR;
  ucnv_cbToUWriteUChars(arguments, &kReplacement, 1, 0, status);
}

/// Null if ICU lacks the encoding.
std::shared_ptr<UConverter> open_converter(std::string_view name, bool is_fatal) {
  UErrorCode status = U_ZERO_ERROR;
  UConverter* converter = ucnv_open(name.data(), &status);
  if (converter == nullptr) return nullptr;
  ucnv_setToUCallBack(converter, is_fatal ? UCNV_TO_U_CALLBACK_STOP : replace_invalid, nullptr,
                      nullptr, nullptr, &status);
  return {converter, ucnv_close};
}

/// Undefined if a fatal converter meets invalid input.
JsResult convert(v8::Isolate* isolate, const std::shared_ptr<UConverter>& converter, ByteView bytes,
                 bool is_last) {
  constexpr size_t kMostHeldBytes = 32;
  constexpr size_t kMostUnitsPerByte = 2;
  if (bytes.size() > INT32_MAX / 4) return string_too_long();
  const size_t room = (bytes.size() + kMostHeldBytes) * kMostUnitsPerByte;
  Scratch scratch;
  auto* start = reinterpret_cast<char16_t*>(DEVIR_TRY(scratch.reserve(room * 2)).data());

  char16_t* end = start;
  const char* input = bytes.empty() ? "" : as_text(bytes).data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_toUnicode(converter.get(), &end, start + room, &input, input + bytes.size(), nullptr,
                 static_cast<UBool>(is_last), &status);
  if (status <= U_ZERO_ERROR) return string_from_utf16(isolate, {start, end});
  ucnv_reset(converter.get());
  return v8::Undefined(isolate);
}

size_t units_in_utf8(ByteView bytes, size_t size) {
  return simdutf::utf16_length_from_utf8(as_text(bytes).data(), std::min(size, bytes.size()));
}

constexpr Export kExports[] = {
    function<open_converter>("openConverter"),
    function<convert>("convert"),
    function<units_in_utf8>("unitsInUtf8"),
};

}  // namespace

extern constexpr Binding text_binding{kExports};

}  // namespace devir
