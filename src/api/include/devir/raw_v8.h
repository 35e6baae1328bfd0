#pragma once

// Raw access to V8, for a host that links `devir::v8`. Inside `Runtime::enter`, a host function or
// a converter, `v8::Isolate::GetCurrent()` is the runtime's isolate and its context is entered.

#include <devir/runtime.h>
#include <v8.h>

#include <bit>

namespace devir::inline v1 {

template <>
struct Converter<v8::Local<v8::Value>> {
  static v8::Local<v8::Value> from_js(Local value) {
    const auto raw = std::bit_cast<v8::Local<v8::Value>>(value);
    return raw.IsEmpty() ? v8::Undefined(v8::Isolate::GetCurrent()).As<v8::Value>() : raw;
  }
  static Local to_js(v8::Local<v8::Value> value) { return std::bit_cast<Local>(value); }
};

/// Calls `body(isolate, context)` inside the runtime, under its limits. `body` catches what
/// JavaScript throws, with a `v8::TryCatch`.
void with_v8(Runtime& runtime, const auto& body) {
  runtime.enter([&] {
    v8::Isolate* isolate = v8::Isolate::GetCurrent();
    body(isolate, isolate->GetCurrentContext());
  });
}

}  // namespace devir::inline v1
