// The host's functions and classes as JavaScript sees them.

#include <devir/class.h>
#include <v8-cppgc.h>

#include <cppgc/allocation.h>

#include <unordered_set>

#include "api/boundary.h"
#include "api/core.h"

namespace devir::inline v1 {
namespace {

using detail::Core;
using CallInfo = v8::FunctionCallbackInfo<v8::Value>;

constexpr auto kTag = v8::CppHeapPointerTag::kDefaultTag;

/// Keeps something of the host's for as long as a JavaScript object lives.
class Keeper final : public v8::Object::Wrappable {
 public:
  Keeper(Core& core, std::shared_ptr<void> kept) : core_(core), kept_(std::move(kept)) {}
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;
  ~Keeper() { core_.bury(std::move(kept_)); }

  static void attach(v8::Isolate* isolate, v8::Local<v8::Object> object,
                     std::shared_ptr<void> kept) {
    Core& core = Core::of(isolate);
    auto& heap = isolate->GetCppHeap()->GetAllocationHandle();
    v8::Object::Wrap<kTag>(isolate, object,
                           cppgc::MakeGarbageCollected<Keeper>(heap, core, std::move(kept)));
    core.sweep();
  }

  /// Null for an object whose constructor has not finished.
  static Keeper* of(v8::Isolate* isolate, v8::Local<v8::Object> object) {
    return static_cast<Keeper*>(v8::Object::Unwrap<kTag, Wrappable>(isolate, object));
  }

  [[nodiscard]] const std::shared_ptr<void>& kept() const { return kept_; }

 private:
  Core& core_;
  std::shared_ptr<void> kept_;
};

struct NamedFunction {
  Function function;
  std::string name;

  static const NamedFunction& of(const CallInfo& info) {
    return *static_cast<NamedFunction*>(
        Keeper::of(info.GetIsolate(), info.Data().As<v8::Object>())->kept().get());
  }

  [[nodiscard]] std::string describe_argument(size_t position) const {
    if (position == 0) return {};
    const auto& names = function.parameters();
    const std::string which =
        position <= names.size() ? '"' + names[position - 1] + '"' : std::to_string(position);
    return "Argument " + which + (name.empty() ? "" : " of " + name + "()");
  }
};

struct KeeperShape {
  explicit KeeperShape(Instance& instance)
      : shape(instance.isolate(),
              v8::FunctionTemplate::New(instance.isolate())->InstanceTemplate()) {}

  v8::Global<v8::ObjectTemplate> shape;
};

/// What a function's callback finds it by.
v8::Local<v8::Object> callback_data(v8::Isolate* isolate, const Function& function,
                                    std::string name) {
  const auto shape = Instance::of(isolate).state<KeeperShape>().shape.Get(isolate);
  const auto data =
      catching(isolate, [&] { return attempt(shape->NewInstance(isolate->GetCurrentContext())); });
  Keeper::attach(isolate, data, std::make_shared<NamedFunction>(function, std::move(name)));
  return data;
}

/// Returns whether the function returned.
[[gnu::always_inline]] inline bool invoke(const CallInfo& info, const NamedFunction& target,
                                          void* self) {
  union Arguments {
    Arguments() {}  // NOLINT(*-use-equals-default): only the used part is written.
    Local values[detail::kMostParameters];
  } arguments;
  for (size_t index = 0; index < target.function.parameter_count(); ++index) {
    std::construct_at(&arguments.values[index], to_public(info[static_cast<int>(index)]));
  }
  detail::Call call{.arguments = arguments.values, .self = self, .position = 0};
  try {
    const auto result = std::bit_cast<v8::Local<v8::Value>>(target.function(call));
    if (!result.IsEmpty()) info.GetReturnValue().SetNonEmpty(result);
    return true;
  } catch (...) {
    throw_in_js(info.GetIsolate(), target.describe_argument(call.position));
    return false;
  }
}

void call_function(const CallInfo& info) {
  invoke(info, NamedFunction::of(info), nullptr);
}

void call_method(const CallInfo& info) {
  const Keeper* self = Keeper::of(info.GetIsolate(), info.This());
  if (self == nullptr)
    return throw_failure(info.GetIsolate(), type_error("ERR_INVALID_THIS", "Illegal invocation"));
  invoke(info, NamedFunction::of(info), self->kept().get());
}

void call_constructor(const CallInfo& info) {
  v8::Isolate* isolate = info.GetIsolate();
  const NamedFunction& target = NamedFunction::of(info);
  if (!target.function)
    return throw_failure(isolate, type_error("ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor"));
  if (!info.IsConstructCall()) {
    return throw_failure(
        isolate, type_error("ERR_CONSTRUCT_CALL_REQUIRED", "Class constructor " + target.name +
                                                               " cannot be invoked without 'new'"));
  }
  std::shared_ptr<void> object;
  if (invoke(info, target, &object)) Keeper::attach(isolate, info.This(), std::move(object));
}

v8::Local<v8::String> key(std::string_view name) {
  return intern(current_isolate(), name);
}

v8::Local<v8::FunctionTemplate> make_shape(v8::Isolate* isolate,
                                           const detail::ClassDescription& type) {
  const auto shape = v8::FunctionTemplate::New(isolate, call_constructor,
                                               callback_data(isolate, type.constructor, type.name));
  shape->SetClassName(key(type.name));
  const auto receiver = v8::Signature::New(isolate, shape);
  auto member = [&](const Function& function, const std::string& name, bool is_static = false) {
    if (!function) return v8::Local<v8::FunctionTemplate>();
    return v8::FunctionTemplate::New(isolate, is_static ? call_function : call_method,
                                     callback_data(isolate, function, type.name + "." + name),
                                     is_static ? v8::Local<v8::Signature>() : receiver,
                                     static_cast<int>(function.parameter_count()),
                                     v8::ConstructorBehavior::kThrow);
  };

  // V8 aborts on a name that a template has twice.
  std::unordered_set<std::string> taken = {"static prototype", "constructor"};
  auto claim = [&](const std::string& name) {
    if (!taken.insert(name).second)
      throw_usage_error(type.name + " cannot have another member " + name);
  };
  for (const auto& [name, function, setter] : type.methods) {
    claim(name);
    shape->PrototypeTemplate()->Set(key(name), member(function, name), v8::DontEnum);
  }
  for (const auto& [name, getter, setter] : type.properties) {
    claim(name);
    shape->PrototypeTemplate()->SetAccessorProperty(key(name), member(getter, name),
                                                    member(setter, name));
  }
  for (const auto& [name, function, setter] : type.statics) {
    claim("static " + name);
    shape->Set(key(name), member(function, name, /*is_static=*/true), v8::DontEnum);
  }
  return shape;
}

const Core::HostClass& class_of(v8::Isolate* isolate, detail::TypeId type) {
  const auto& classes = Core::of(isolate).classes();
  const auto found = classes.find(type);
  if (found == classes.end()) {
    throw_usage_error(
        "a C++ type has neither a devir::Converter nor a devir::Class in this runtime");
  }
  return found->second;
}

}  // namespace

Local Function::instantiate(std::string_view name) const {
  if (invoker_ == nullptr) return Local::null();
  v8::Isolate* isolate = current_isolate();
  const auto data = callback_data(isolate, *this, std::string(name));
  const auto function = catching(isolate, [&] {
    return attempt(v8::Function::New(isolate->GetCurrentContext(), call_function, data,
                                     static_cast<int>(parameter_count_),
                                     v8::ConstructorBehavior::kThrow));
  });
  function->SetName(key(name));
  return to_public(function);
}

Local detail::ClassDescription::instantiate() const {
  v8::Isolate* isolate = current_isolate();
  auto& classes = Core::of(isolate).classes();
  if (!classes.contains(type)) {
    classes[type] = {.name = name, .shape = {isolate, make_shape(isolate, *this)}};
  }
  const auto shape = classes[type].shape.Get(isolate);
  return to_public(
      catching(isolate, [&] { return attempt(shape->GetFunction(isolate->GetCurrentContext())); }));
}

const std::shared_ptr<void>& detail::unwrap(Local value, TypeId type) {
  v8::Isolate* isolate = current_isolate();
  const Core::HostClass& known = class_of(isolate, type);
  const bool is_instance = known.shape.Get(isolate)->HasInstance(to_v8(value));
  const Keeper* keeper = is_instance ? Keeper::of(isolate, to_v8(value).As<v8::Object>()) : nullptr;
  if (keeper == nullptr) value.refuse("an instance of " + known.name);
  return keeper->kept();
}

Local detail::wrap(std::shared_ptr<void> object, TypeId type) {
  v8::Isolate* isolate = current_isolate();
  const auto shape = class_of(isolate, type).shape.Get(isolate)->InstanceTemplate();
  const auto wrapper =
      catching(isolate, [&] { return attempt(shape->NewInstance(isolate->GetCurrentContext())); });
  Keeper::attach(isolate, wrapper, std::move(object));
  return to_public(wrapper);
}

}  // namespace devir::inline v1
