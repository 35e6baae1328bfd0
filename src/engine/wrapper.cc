#include "engine/wrapper.h"

#include "engine/realm.h"

namespace devir {
namespace {

void refuse_construction(const CallInfo& info) {
  throw_failure(info.GetIsolate(), type_error("ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor"));
}

v8::Local<v8::FunctionTemplate> template_for(v8::Isolate* isolate, const WrapperClass& type) {
  v8::Global<v8::FunctionTemplate>& cached = Realm::of(isolate).template_of(type);
  if (!cached.IsEmpty()) return cached.Get(isolate);

  const auto constructor = v8::FunctionTemplate::New(isolate, refuse_construction);
  constructor->SetClassName(intern(isolate, type.name));
  if (type.base != nullptr) constructor->Inherit(template_for(isolate, *type.base));
  const auto receiver = v8::Signature::New(isolate, constructor);
  for (const Export& row : type.methods) {
    constructor->PrototypeTemplate()->Set(
        intern(isolate, row.name), v8::FunctionTemplate::New(isolate, row.callback, {}, receiver, 0,
                                                             v8::ConstructorBehavior::kThrow));
  }
  cached.Reset(isolate, constructor);
  return constructor;
}

}  // namespace

Result<void> Wrapper::attach(v8::Isolate* isolate, const WrapperClass& type) {
  const auto shape = template_for(isolate, type)->InstanceTemplate();
  const auto object = DEVIR_TRY(attempt(shape->NewInstance(Realm::of(isolate).context())));
  v8::Object::Wrap<kTag>(isolate, object, this);
  object_.Reset(isolate, object);
  return {};
}

Wrapper* Wrapper::unwrap(v8::Isolate* isolate, v8::Local<v8::Value> value,
                         const WrapperClass& type) {
  // V8 ignores type tags without its sandbox, so the template has to vouch for the type.
  if (!template_for(isolate, type)->HasInstance(value)) return nullptr;
  return unwrap_checked(isolate, value.As<v8::Object>());
}

}  // namespace devir
