// `process.env` and the working directory.

#include <ctime>

#include "engine/function.h"
#include "runtime/guarded.h"
#include "runtime/instance.h"

namespace devir {
namespace {

using Name = v8::Local<v8::Name>;
template <class T>
using Info = v8::PropertyCallbackInfo<T>;

const LibraryExport kToVariable{"internal/process/variables", "toVariable"};
const LibraryExport kDescriptorError{"internal/process/variables", "descriptorError"};

Environment& environment_of(v8::Isolate* isolate) {
  return Instance::of(isolate).environment();
}

std::optional<std::string> look_up(v8::Isolate* isolate, Name name) {
  if (name->IsSymbol()) return std::nullopt;
  return environment_of(isolate).variable(from_js<std::string>(isolate, name).value_or(""));
}

void notice_change(v8::Isolate* isolate, std::string_view name) {
  if (name != "TZ" || !Instance::of(isolate).settings().owns_process) return;
  tzset();
  isolate->DateTimeConfigurationChangeNotification(v8::Isolate::TimeZoneDetection::kRedetect);
}

Result<void> assign(v8::Isolate* isolate, Name name, v8::Local<v8::Value> value) {
  if (!value->IsString()) value = DEVIR_TRY(call(isolate, kToVariable, value));
  const auto key_text = DEVIR_TRY(attempt(name->ToString(isolate->GetCurrentContext())));
  const auto key = DEVIR_TRY(from_js<std::string>(isolate, key_text));
  environment_of(isolate).set_variable(key, DEVIR_TRY(from_js<std::string>(isolate, value)));
  notice_change(isolate, key);
  return {};
}

v8::Intercepted get(Name name, const Info<v8::Value>& info) {
  const std::optional<std::string> value = look_up(info.GetIsolate(), name);
  if (!value) return v8::Intercepted::kNo;
  if (const JsResult text = to_js(info.GetIsolate(), *value)) info.GetReturnValue().Set(*text);
  return v8::Intercepted::kYes;
}

v8::Intercepted set(Name name, v8::Local<v8::Value> value, const Info<void>& info) {
  if (auto done = assign(info.GetIsolate(), name, value); !done) {
    throw_failure(info.GetIsolate(), done.error());
  }
  return v8::Intercepted::kYes;
}

v8::Intercepted query(Name name, const Info<v8::Integer>& info) {
  if (!look_up(info.GetIsolate(), name)) return v8::Intercepted::kNo;
  info.GetReturnValue().Set(static_cast<int32_t>(v8::None));
  return v8::Intercepted::kYes;
}

v8::Intercepted remove(Name name, const Info<v8::Boolean>& info) {
  if (const auto key = from_js<std::string>(info.GetIsolate(), name)) {
    environment_of(info.GetIsolate()).remove_variable(*key);
    notice_change(info.GetIsolate(), *key);
  }
  info.GetReturnValue().Set(true);
  return v8::Intercepted::kYes;
}

void list(const Info<v8::Array>& info) {
  const JsResult names =
      to_js(info.GetIsolate(), environment_of(info.GetIsolate()).variable_names());
  if (names) info.GetReturnValue().Set(names->As<v8::Array>());
}

v8::Intercepted define(Name name, const v8::PropertyDescriptor& property, const Info<void>& info) {
  const bool is_plain = property.has_value() && property.has_writable() && property.writable() &&
                        property.has_enumerable() && property.enumerable() &&
                        property.has_configurable() && property.configurable();
  if (is_plain) return set(name, property.value(), info);
  const bool is_accessor = property.has_get() || property.has_set();
  if (const JsResult error = call(info.GetIsolate(), kDescriptorError, is_accessor)) {
    info.GetIsolate()->ThrowException(*error);
  }
  return v8::Intercepted::kYes;
}

/// V8 asks separately about names that are numbers.
template <auto Handler, class... Rest>
v8::Intercepted by_index(uint32_t index, Rest... rest) {
  return Handler(intern(v8::Isolate::GetCurrent(), std::to_string(index)), rest...);
}

Result<v8::Local<v8::Object>> make_variables(v8::Isolate* isolate) {
  const v8::Local<v8::ObjectTemplate> shape = v8::ObjectTemplate::New(isolate);
  shape->SetHandler(
      v8::NamedPropertyHandlerConfiguration(get, set, query, remove, list, define, nullptr));
  shape->SetHandler(v8::IndexedPropertyHandlerConfiguration(
      by_index<get, const Info<v8::Value>&>, by_index<set, v8::Local<v8::Value>, const Info<void>&>,
      by_index<query, const Info<v8::Integer>&>, by_index<remove, const Info<v8::Boolean>&>));
  return attempt(shape->NewInstance(isolate->GetCurrentContext()));
}

Result<std::string> directory(Instance& instance) {
  return instance.environment().directory();
}

Result<void> change_directory(Instance& instance, const ReadablePath& path) {
  return instance.environment().change_directory(std::string(path.given()));
}

constexpr Export kExports[] = {
    function<make_variables>("makeVariables"),
    function<directory>("directory"),
    function<change_directory>("changeDirectory"),
};

}  // namespace

extern constexpr Binding environment_binding{kExports};

}  // namespace devir
