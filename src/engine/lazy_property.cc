#include "engine/lazy_property.h"

#include "engine/call.h"

namespace devir {
namespace {

// The callback cannot carry a function as its data: a snapshot keeps it apart from any context.
const LibraryExport kMakeValue{"internal/lazy_property", "makeValue"};

}  // namespace

Result<void> define_lazy_property(v8::Isolate* isolate, v8::Local<v8::Object> object,
                                  v8::Local<v8::Value> name, bool enumerable) {
  if (!name->IsName()) return wrong_type("a property key");
  DEVIR_TRY(attempt(object->SetLazyDataProperty(isolate->GetCurrentContext(), name.As<v8::Name>(),
                                                make_lazy_property, {},
                                                enumerable ? v8::None : v8::DontEnum)));
  return {};
}

void make_lazy_property(v8::Local<v8::Name> name, const v8::PropertyCallbackInfo<v8::Value>& info) {
  const JsResult value = call(info.GetIsolate(), kMakeValue, info.HolderV2(), name);
  if (value) info.GetReturnValue().Set(*value);
}

}  // namespace devir
