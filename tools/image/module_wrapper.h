#pragma once

#include <v8.h>

#include <memory>
#include <string>
#include <string_view>

#include "support/pinned.h"
#include "support/result.h"

namespace devir {

/// Prints what `catcher` caught while `task` was under way, and ends the build.
[[noreturn]] void fail_build(const v8::TryCatch& catcher, std::string_view task);

/// Evaluates a script in the current context.
Result<v8::Local<v8::Value>> evaluate(v8::Isolate* isolate, std::string_view script);

/// Runs wrap_module.js in an isolate of its own.
class ModuleWrapper : Pinned {
 public:
  explicit ModuleWrapper(std::string_view script);
  ~ModuleWrapper();

  std::string wrap(std::string_view id, std::string_view source);

 private:
  v8::Isolate* isolate_;
  v8::Global<v8::Context> context_;
};

}  // namespace devir
