#pragma once

#include <cppgc/visitor.h>
#include <v8-cppgc.h>

#include "runtime/instance.h"

namespace devir {

/// A JavaScript function that a wrapper calls from the loop, in the async context in which it was
/// set. The wrapper's `Trace` must trace it.
class Callback {
 public:
  void set(v8::Isolate* isolate, v8::Local<v8::Function> function) {
    if (Instance& instance = Instance::of(isolate); instance.watches_callbacks()) [[unlikely]] {
      function = watch_callback(instance, "event", function);
    }
    function_.Reset(isolate, function);
    async_context_.Reset(isolate, current_async_context(isolate));
  }

  void reset() {
    function_.Reset();
    async_context_.Reset();
  }

  explicit operator bool() const { return !function_.IsEmpty(); }

  /// Calls the function through the instance's door. Returns whether it was called and returned.
  template <class... Values>
  bool operator()(Instance& instance, Values&&... values) const {
    if (function_.IsEmpty()) return false;
    return instance.enter(
        [&] { return invoke(instance.isolate(), std::forward<Values>(values)...); });
  }

  /// For a caller that is inside the door already, to make the arguments or to read the result.
  template <class... Values>
  JsResult invoke(v8::Isolate* isolate, Values&&... values) const {
    restore_async_context(isolate, async_context_.Get(isolate));
    return call(isolate, function_.Get(isolate), std::forward<Values>(values)...);
  }

  void Trace(cppgc::Visitor* visitor) const {  // NOLINT(*-identifier-naming): cppgc's name.
    visitor->Trace(function_);
    visitor->Trace(async_context_);
  }

 private:
  v8::TracedReference<v8::Function> function_;
  v8::TracedReference<v8::Data> async_context_;
};

}  // namespace devir
