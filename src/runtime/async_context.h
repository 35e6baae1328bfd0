#pragma once

// The async context is what AsyncLocalStorage stores. V8 carries it through promises; whatever else
// calls back later saves it and restores it.

#include <v8.h>

namespace devir {

/// Empty if there is none.
inline v8::Local<v8::Data> current_async_context(v8::Isolate* isolate) {
  const v8::Local<v8::Data> context = isolate->GetContinuationPreservedEmbedderDataV2();
  return context == v8::Undefined(isolate) ? v8::Local<v8::Data>() : context;
}

/// For the rest of an `Instance::enter`, which starts and ends with none.
inline void restore_async_context(v8::Isolate* isolate, v8::Local<v8::Data> context) {
  if (!context.IsEmpty()) isolate->SetContinuationPreservedEmbedderDataV2(context);
}

}  // namespace devir
