#pragma once

#include <v8.h>

#include "support/encoding.h"

namespace devir {

/// How many bytes `text` stands for. For hex and base64 that is if all of it is valid.
size_t decoded_size(v8::Isolate* isolate, v8::Local<v8::String> text, Encoding encoding);

/// Writes as many whole characters of `text` as fit, and returns how many bytes they took.
Result<size_t> decode_into(v8::Isolate* isolate, v8::Local<v8::String> text, Encoding encoding,
                           MutableByteView output);

/// The bytes that `text` stands for, as `Buffer.from` reads it.
Result<Bytes> decode(v8::Isolate* isolate, v8::Local<v8::String> text, Encoding encoding);

}  // namespace devir
