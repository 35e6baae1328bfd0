#pragma once

#include "runtime/instance.h"

namespace devir::modules {

/// Compiles to a function of (exports, require, module, __filename, __dirname).
Result<v8::Local<v8::Function>> compile_common_js(Instance& instance, v8::Local<v8::String> source,
                                                  v8::Local<v8::String> filename);

Result<v8::Local<v8::Module>> compile_module(Instance& instance, v8::Local<v8::String> source,
                                             v8::Local<v8::String> url);

/// Lets lib/ note where the caught error points, and throws it on.
void rethrow_with_position(v8::Isolate* isolate, v8::TryCatch& catcher);

/// Runs a step that compiles or links. Its errors have no frame in the source that they are about.
auto keeping_error_position(v8::Isolate* isolate, auto step) {
  v8::TryCatch catcher(isolate);
  auto result = attempt(step());
  if (catcher.HasCaught()) rethrow_with_position(isolate, catcher);
  return result;
}

}  // namespace devir::modules
