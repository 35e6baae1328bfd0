#pragma once

#include <v8.h>

#include "support/result.h"

namespace devir {

/// Defines what looks like a data property, and gets its value from lib/ when it is first read.
Result<void> define_lazy_property(v8::Isolate* isolate, v8::Local<v8::Object> object,
                                  v8::Local<v8::Value> name, bool enumerable);

/// V8's callback for such a property. A snapshot that holds one refers to it.
void make_lazy_property(v8::Local<v8::Name> name, const v8::PropertyCallbackInfo<v8::Value>& info);

}  // namespace devir
