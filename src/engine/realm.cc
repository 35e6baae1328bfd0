#include "engine/realm.h"

#include "engine/maybe.h"
#include "engine/strings.h"
#include "support/check.h"

namespace devir {

Realm::Realm(v8::Isolate* isolate, v8::Local<v8::Context> context, const Image& image)
    : isolate_(isolate), context_(isolate, context), image_(image) {
  isolate->SetData(kIsolateSlot, this);
}

Result<v8::Local<v8::Object>> Realm::load(std::string_view id) {
  const auto loader = context()->GetEmbedderData(kLoaderSlot).As<v8::Function>();
  v8::Local<v8::Value> argument = intern(isolate_, id);
  return DEVIR_TRY(attempt(loader->Call(context(), v8::Undefined(isolate_), 1, &argument)))
      .As<v8::Object>();
}

Result<void> Realm::look_up(const LibraryExport& name) {
  const v8::Local<v8::Object> exports = DEVIR_TRY(load(name.module));
  const auto value = DEVIR_TRY(attempt(exports->Get(context(), intern(isolate_, name.name))));
  check(!value->IsUndefined(), "lib/ exports what C++ asks it for");
  if (name.slot >= exports_.size()) exports_.resize(name.slot + 1);
  exports_[name.slot].Reset(isolate_, value);
  return {};
}

}  // namespace devir
