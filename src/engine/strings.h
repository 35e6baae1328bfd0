#pragma once

#include <v8.h>

#include <string_view>

#include "support/bytes.h"

namespace devir {

/// A short name of our own, such as a property key.
v8::Local<v8::String> intern(v8::Isolate* isolate, std::string_view name);

// These fail if the text is too long for a string. Invalid UTF-8 becomes U+FFFD.
Result<v8::Local<v8::String>> string_from_utf8(v8::Isolate* isolate, std::string_view text);
Result<v8::Local<v8::String>> string_from_latin1(v8::Isolate* isolate, ByteView text);
Result<v8::Local<v8::String>> string_from_utf16(v8::Isolate* isolate, std::u16string_view text);

/// The string as UTF-8 inside `scratch`, with U+FFFD for a lone surrogate. A NUL follows the view.
Result<std::string_view> to_utf8(v8::Isolate* isolate, v8::Local<v8::String> string,
                                 Scratch& scratch);

[[gnu::cold]] Failure string_too_long();

}  // namespace devir
