// A contextified global keeps each property twice: on the sandbox, which the program outside sees
// and which wins on reading, and on the real global, where V8 enforces the language's rules.

#include "bindings/vm/sandbox.h"

#include <optional>

#include "engine/strings.h"

namespace devir::vm {
namespace {

using enum v8::Intercepted;
using Name = v8::Local<v8::Name>;
template <class T>
using Info = v8::PropertyCallbackInfo<T>;

constexpr int kSandboxSlot = 2;

struct Sides {
  v8::Local<v8::Context> context;
  v8::Local<v8::Object> sandbox;

  template <class T>
  static std::optional<Sides> of(const Info<T>& info) {
    v8::Local<v8::Context> context;
    if (!info.HolderV2()->GetCreationContext(info.GetIsolate()).ToLocal(&context) ||
        context->GetNumberOfEmbedderDataFields() <= kSandboxSlot) {
      return std::nullopt;
    }
    return Sides{context, context->GetEmbedderData(kSandboxSlot).As<v8::Object>()};
  }

  /// Nothing if the object lacks the property, or if a proxy threw.
  [[nodiscard]] std::optional<v8::PropertyAttribute> attributes(v8::Local<v8::Object> object,
                                                                Name name) const {
    const auto found = object->GetRealNamedPropertyAttributes(context, name);
    return found.IsJust() ? std::optional(found.FromJust()) : std::nullopt;
  }
};

bool has(std::optional<v8::PropertyAttribute> attributes, v8::PropertyAttribute wanted) {
  return attributes && (*attributes & wanted) != 0;
}

v8::Intercepted get(Name name, const Info<v8::Value>& info) {
  const auto sides = Sides::of(info);
  if (!sides) return kNo;
  v8::Local<v8::Value> value;
  if (!sides->sandbox->GetRealNamedProperty(sides->context, name).ToLocal(&value)) {
    return info.GetIsolate()->HasPendingException() ? kYes : kNo;
  }
  info.GetReturnValue().Set(value == sides->sandbox ? sides->context->Global().As<v8::Value>()
                                                    : value);
  return kYes;
}

v8::Intercepted set(Name name, v8::Local<v8::Value> value, const Info<void>& info) {
  const auto sides = Sides::of(info);
  if (!sides) return kNo;
  v8::Isolate* isolate = info.GetIsolate();
  const auto outside = sides->attributes(sides->sandbox, name);
  if (isolate->HasPendingException()) return kYes;
  const auto inside = sides->attributes(sides->context->Global(), name);
  if (has(outside, v8::ReadOnly) || has(inside, v8::ReadOnly)) return kNo;
  if (sides->sandbox->Set(sides->context, name, value).IsNothing()) return kYes;
  if (outside &&
      sides->sandbox->HasRealNamedCallbackProperty(sides->context, name).FromMaybe(false))
    return kYes;
  return isolate->HasPendingException() ? kYes : kNo;
}

v8::Intercepted query(Name name, const Info<v8::Integer>& info) {
  const auto sides = Sides::of(info);
  if (!sides) return kNo;
  const auto is_own = sides->sandbox->HasOwnProperty(sides->context, name);
  if (is_own.IsNothing()) return kYes;
  if (!is_own.FromJust()) return kNo;
  info.GetReturnValue().Set(sides->attributes(sides->sandbox, name).value_or(v8::None));
  return kYes;
}

v8::Intercepted describe(Name name, const Info<v8::Value>& info) {
  const auto sides = Sides::of(info);
  if (!sides) return kNo;
  v8::Local<v8::Value> descriptor;
  if (!sides->sandbox->GetOwnPropertyDescriptor(sides->context, name).ToLocal(&descriptor))
    return kYes;
  if (descriptor->IsUndefined()) return kNo;
  info.GetReturnValue().Set(descriptor);
  return kYes;
}

v8::Intercepted define(Name name, const v8::PropertyDescriptor& given, const Info<void>& info) {
  const auto sides = Sides::of(info);
  if (!sides) return kNo;
  const auto inside = sides->attributes(sides->context->Global(), name);
  if (has(inside, v8::ReadOnly) && has(inside, v8::DontDelete)) return kNo;

  // V8 may change the descriptor that it is given, and descriptors cannot be copied.
  auto apply = [&](v8::PropertyDescriptor&& copy) {
    if (given.has_enumerable()) copy.set_enumerable(given.enumerable());
    if (given.has_configurable()) copy.set_configurable(given.configurable());
    return sides->sandbox->DefineProperty(sides->context, name, copy).IsNothing() ? kYes : kNo;
  };
  const v8::Local<v8::Value> absent;
  if (given.has_get() || given.has_set()) {
    return apply({given.has_get() ? given.get() : absent, given.has_set() ? given.set() : absent});
  }
  const v8::Local<v8::Value> value = given.has_value() ? given.value() : absent;
  if (given.has_writable()) return apply({value, given.writable()});
  return apply(given.has_value() ? v8::PropertyDescriptor(value) : v8::PropertyDescriptor());
}

v8::Intercepted remove(Name name, const Info<v8::Boolean>& info) {
  const auto sides = Sides::of(info);
  if (!sides || sides->sandbox->Delete(sides->context, name).FromMaybe(false)) return kNo;
  info.GetReturnValue().Set(false);
  return kYes;
}

/// V8 asks for the indices and for the names apart.
template <bool kIndices>
void enumerate(const Info<v8::Array>& info) {
  const auto sides = Sides::of(info);
  v8::Local<v8::Array> keys;
  if (!sides || !sides->sandbox
                     ->GetPropertyNames(sides->context, v8::KeyCollectionMode::kOwnOnly,
                                        v8::ALL_PROPERTIES, v8::IndexFilter::kIncludeIndices)
                     .ToLocal(&keys)) {
    return;
  }
  v8::LocalVector<v8::Value> wanted(info.GetIsolate());
  for (uint32_t index = 0; index < keys->Length(); ++index) {
    v8::Local<v8::Value> key;
    if (!keys->Get(sides->context, index).ToLocal(&key)) return;
    if (key->IsNumber() == kIndices) wanted.push_back(key);
  }
  info.GetReturnValue().Set(v8::Array::New(info.GetIsolate(), wanted.data(), wanted.size()));
}

/// The interceptor for indices that does what `kNamed` does for names.
template <auto kNamed, class... Rest>
v8::Intercepted by_index(uint32_t index, Rest... rest) {
  return kNamed(intern(v8::Isolate::GetCurrent(), std::to_string(index)), rest...);
}

}  // namespace

v8::Local<v8::ObjectTemplate> make_forwarding_global(v8::Isolate* isolate) {
  const auto shape = v8::FunctionTemplate::New(isolate)->InstanceTemplate();
  shape->SetHandler(v8::NamedPropertyHandlerConfiguration(get, set, query, remove, enumerate<false>,
                                                          define, describe));
  shape->SetHandler(v8::IndexedPropertyHandlerConfiguration(
      by_index<get>, by_index<set>, by_index<query>, by_index<remove>, enumerate<true>,
      by_index<define>, by_index<describe>));
  return shape;
}

void set_sandbox(v8::Local<v8::Context> context, v8::Local<v8::Object> sandbox) {
  context->SetEmbedderData(kSandboxSlot, sandbox);
}

}  // namespace devir::vm
