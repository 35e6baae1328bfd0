#pragma once

#include <cppgc/allocation.h>
#include <v8-cppgc.h>

#include "engine/function.h"

namespace devir {

/// The JavaScript face of a `Wrapper`. It has no constructor there: a `function` makes its objects.
struct WrapperClass {
  const char* name;
  std::span<const Export> methods;
  const WrapperClass* base = nullptr;
};

/// Base of the C++ objects that JavaScript holds. A subclass has a `static const WrapperClass
/// kClass`, is made by `make_wrapper`, and crosses the boundary as a pointer.
///
/// The garbage collector frees it. So it reports its references in `Trace`, and its destructor
/// touches neither V8 nor another wrapper. A snapshot cannot hold one.
class Wrapper : public v8::Object::Wrappable {
 public:
  Wrapper() = default;
  Wrapper(const Wrapper&) = delete;
  Wrapper& operator=(const Wrapper&) = delete;
  virtual ~Wrapper() = default;

  void Trace(cppgc::Visitor* visitor) const override {
    Wrappable::Trace(visitor);
    visitor->Trace(object_);
  }

  [[nodiscard]] v8::Local<v8::Object> object(v8::Isolate* isolate) const {
    return object_.Get(isolate);
  }

  /// Makes the JavaScript object. Only for `make_wrapper`.
  Result<void> attach(v8::Isolate* isolate, const WrapperClass& type);

  /// The wrapper in `value` if it is of `type` or derives from it, and null otherwise.
  static Wrapper* unwrap(v8::Isolate* isolate, v8::Local<v8::Value> value,
                         const WrapperClass& type);

  /// For a method's receiver, which V8 has checked.
  static Wrapper* unwrap_checked(v8::Isolate* isolate, v8::Local<v8::Object> object) {
    return static_cast<Wrapper*>(v8::Object::Unwrap<kTag, Wrappable>(isolate, object));
  }

 private:
  static constexpr auto kTag = v8::CppHeapPointerTag::kDefaultTag;

  v8::TracedReference<v8::Object> object_;
};

template <std::derived_from<Wrapper> T, class... Values>
Result<T*> make_wrapper(v8::Isolate* isolate, Values&&... values) {
  T* wrapper = cppgc::MakeGarbageCollected<T>(isolate->GetCppHeap()->GetAllocationHandle(),
                                              std::forward<Values>(values)...);
  DEVIR_TRY(wrapper->attach(isolate, T::kClass));
  return wrapper;
}

template <class T>
  requires std::derived_from<T, Wrapper>
struct Convert<T*> {
  static Result<T*> from_js(v8::Isolate* isolate, v8::Local<v8::Value> value) {
    Wrapper* wrapper = Wrapper::unwrap(isolate, value, T::kClass);
    if (wrapper == nullptr) return wrong_type(T::kClass.name);
    return static_cast<T*>(wrapper);
  }
  static JsResult to_js(v8::Isolate* isolate, T* wrapper) {
    if (wrapper == nullptr) return v8::Undefined(isolate);
    return wrapper->object(isolate);
  }
};

template <class Class, class Member>
Class* class_of(Member Class::*);

template <auto Method>
void call_method(const CallInfo& info) {
  Wrapper* self = Wrapper::unwrap_checked(info.GetIsolate(), info.This());
  call_with_arguments<Method>(info, static_cast<decltype(class_of(Method))>(self));
}

/// A row of a `WrapperClass`'s methods.
template <auto Method>
constexpr Export method(const char* name) {
  return {.name = name, .callback = call_method<Method>};
}

/// Lets JavaScript hold a plain C++ object that it cannot look into, such as a key or the state of
/// a compressor. Operations pass it as `std::shared_ptr<T>`, which may go to the pool.
template <class T>
class Opaque final : public Wrapper {
 public:
  static constexpr WrapperClass kClass{.name = "NativeObject", .methods = {}};

  explicit Opaque(std::shared_ptr<T> value) : value_(std::move(value)) {}
  [[nodiscard]] const std::shared_ptr<T>& value() const { return value_; }

 private:
  std::shared_ptr<T> value_;
};

template <class T>
struct Convert<std::shared_ptr<T>> {
  static Result<std::shared_ptr<T>> from_js(v8::Isolate* isolate, v8::Local<v8::Value> value) {
    return DEVIR_TRY(devir::from_js<Opaque<T>*>(isolate, value))->value();
  }
  static JsResult to_js(v8::Isolate* isolate, std::shared_ptr<T> value) {
    if (!value) return v8::Undefined(isolate);
    return DEVIR_TRY(make_wrapper<Opaque<T>>(isolate, std::move(value)))->object(isolate);
  }
};

}  // namespace devir
