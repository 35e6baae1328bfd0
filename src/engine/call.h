#pragma once

#include <array>

#include "engine/convert.h"
#include "engine/realm.h"

namespace devir {

/// Calls a function with converted arguments, from C++ that JavaScript itself has called.
/// A call that comes from the loop goes through `Instance::dispatch` instead.
template <class... Arguments>
Result<v8::Local<v8::Value>> call(v8::Isolate* isolate, v8::Local<v8::Function> function,
                                  Arguments&&... arguments) {
  std::array<v8::Local<v8::Value>, sizeof...(Arguments)> values;
  DEVIR_TRY(all_to_js(isolate, values.data(), std::forward<Arguments>(arguments)...));
  return attempt(function->Call(isolate, Realm::of(isolate).context(), v8::Undefined(isolate),
                                values.size(), values.data()));
}

template <class... Arguments>
Result<v8::Local<v8::Value>> call(v8::Isolate* isolate, const LibraryExport& function,
                                  Arguments&&... arguments) {
  return call(isolate, DEVIR_TRY(Realm::of(isolate).get(function)),
              std::forward<Arguments>(arguments)...);
}

}  // namespace devir
