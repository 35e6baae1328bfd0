#include "engine/binding.h"

#include <string>

#include "engine/strings.h"

namespace devir {

v8::MaybeLocal<v8::Object> instantiate(v8::Isolate* isolate, const Binding& binding) {
  const v8::Local<v8::Context> context = isolate->GetCurrentContext();
  const v8::Local<v8::Object> exports = v8::Object::New(isolate);

  auto define = [&](std::string_view name, v8::FunctionCallback callback, double number) {
    const v8::Local<v8::String> key = intern(isolate, name);
    if (callback == nullptr) {
      return exports->CreateDataProperty(context, key, v8::Number::New(isolate, number)).IsJust();
    }
    v8::Local<v8::Function> function;
    if (!v8::Function::New(context, callback, {}, 0, v8::ConstructorBehavior::kThrow)
             .ToLocal(&function)) {
      return false;
    }
    function->SetName(key);
    return exports->CreateDataProperty(context, key, function).IsJust();
  };

  for (const Export& row : binding.exports) {
    if (!define(row.name, row.callback, row.number)) return {};
    if (row.sync_callback == nullptr) continue;
    if (!define(std::string(row.name) + "Sync", row.sync_callback, 0)) return {};
  }
  return exports;
}

}  // namespace devir
