#include "bindings/worker/object_kinds.h"

namespace devir::messaging {
namespace {

const LibraryExport kClone{.module = "internal/symbols", .name = "kClone"};
const LibraryExport kTransfer{.module = "internal/symbols", .name = "kTransfer"};

/// V8's own mark of an object that has nothing but properties.
bool is_ordinary(v8::Local<v8::Object> object) {
  using Internals = v8::internal::Internals;
  const auto address = v8::internal::ValueHelper::ValueAsAddress(*object);
  return Internals::GetInstanceType(address) == Internals::kJSObjectType;
}

}  // namespace

ObjectKinds::ObjectKinds(Instance& instance)
    : isolate_(instance.isolate()),
      plain_prototype_(isolate_, v8::Object::New(isolate_)->GetPrototypeV2()) {}

Result<ObjectKinds::Kind> ObjectKinds::kind_of(v8::Local<v8::Object> object) {
  if (is_ordinary(object))
    return DEVIR_TRY(is_host_object(object)) ? Kind::kOther : Kind::kOrdinary;
  if (object->IsArray()) return Kind::kArray;
  if (object->IsMap()) return Kind::kMap;
  if (object->IsSet()) return Kind::kSet;
  if (object->IsDate()) return Kind::kDate;
  if (object->IsNativeError()) return Kind::kError;
  return object->IsArrayBufferView() ? Kind::kView : Kind::kOther;
}

Result<bool> ObjectKinds::is_host_object(v8::Local<v8::Object> object) {
  if (DEVIR_TRY(is_uncloneable(object))) return true;
  if (plain_prototype_ == object->GetPrototypeV2()) return false;
  if (object->IsApiWrapper() || DEVIR_TRY(has_method(object, kClone))) return true;
  return has_method(object, kTransfer);
}

Result<bool> ObjectKinds::has_method(v8::Local<v8::Object> object, const LibraryExport& name) {
  const auto symbol = DEVIR_TRY(Realm::of(isolate_).get<v8::Symbol>(name));
  return attempt(object->Has(isolate_->GetCurrentContext(), symbol));
}

void ObjectKinds::mark_as_uncloneable(v8::Local<v8::Object> object) {
  if (uncloneable_.IsEmpty()) uncloneable_.Reset(isolate_, v8::Private::New(isolate_));
  std::ignore = object->SetPrivate(isolate_->GetCurrentContext(), uncloneable_.Get(isolate_),
                                   v8::True(isolate_));
}

Result<bool> ObjectKinds::is_uncloneable(v8::Local<v8::Object> object) {
  if (uncloneable_.IsEmpty()) return false;
  return attempt(object->HasPrivate(isolate_->GetCurrentContext(), uncloneable_.Get(isolate_)));
}

}  // namespace devir::messaging
