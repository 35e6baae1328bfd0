#pragma once

// How values and errors cross between the public types and V8's.

#include <devir/raw_v8.h>

#include <exception>

#include "api/throwing.h"
#include "engine/call.h"

namespace devir {

/// The module of lib/ that serves the host.
constexpr const char* kHostModule = "internal/embedding/host";

inline Local to_public(v8::Local<v8::Value> value) {
  return std::bit_cast<Local>(value);
}

inline v8::Local<v8::Value> to_v8(Local value) {
  return value.as<v8::Local<v8::Value>>();
}

inline v8::Isolate* current_isolate() {
  v8::Isolate* isolate = v8::Isolate::TryGetCurrent();
  if (isolate == nullptr) throw_usage_error("a devir::Local can be used only inside a runtime");
  return isolate;
}

/// The host's form of what JavaScript threw.
Error error_from_js(v8::Isolate* isolate, v8::Local<v8::Value> thrown, Error::Kind kind);

[[noreturn]] void throw_caught(v8::Isolate* isolate, v8::TryCatch& catcher, const Failure& failure);

/// Runs `step`, which may call JavaScript and returns a `Result`, and throws its failure.
auto catching(v8::Isolate* isolate, auto step) {
  v8::TryCatch catcher(isolate);
  auto result = step();
  if (!result) [[unlikely]]
    throw_caught(isolate, catcher, result.error());
  return *std::move(result);
}

template <class... Values>
Local call_library(const LibraryExport& function, Values&&... values) {
  v8::Isolate* isolate = current_isolate();
  return to_public(
      catching(isolate, [&] { return call(isolate, function, std::forward<Values>(values)...); }));
}

/// In a catch block: throws the C++ exception in JavaScript. If it is about a wrong value,
/// `subject` says which, as in "add(): argument 2".
void throw_in_js(v8::Isolate* isolate, const std::string& subject = {});

}  // namespace devir
