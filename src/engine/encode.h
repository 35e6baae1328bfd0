#pragma once

#include <v8.h>

#include "support/encoding.h"

namespace devir {

/// The bytes as a string in `encoding`, or for `kBuffer` as an ArrayBuffer that holds a copy.
Result<v8::Local<v8::Value>> encode(v8::Isolate* isolate, ByteView bytes, Encoding encoding);

}  // namespace devir
