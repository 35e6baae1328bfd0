// What V8 knows about a value and JavaScript cannot ask: its built-in kind and its hidden parts.

#include "engine/function.h"

namespace devir {
namespace {

using Value = v8::Local<v8::Value>;
using Test = bool (v8::Value::*)() const;

template <Test... Tests>
bool is(Value value) {
  return ((*value->*Tests)() || ...);
}

/// The kinds of object that hold more than properties. lib/internal/util/kinds.js names them.
constexpr Test kKinds[] = {
    &v8::Value::IsProxy,
    &v8::Value::IsArray,
    &v8::Value::IsFunction,
    &v8::Value::IsNativeError,
    &v8::Value::IsMap,
    &v8::Value::IsSet,
    &v8::Value::IsDate,
    &v8::Value::IsRegExp,
    &v8::Value::IsTypedArray,
    &v8::Value::IsDataView,
    &v8::Value::IsArrayBuffer,
    &v8::Value::IsSharedArrayBuffer,
    &v8::Value::IsPromise,
    &v8::Value::IsWeakMap,
    &v8::Value::IsWeakSet,
    &v8::Value::IsMapIterator,
    &v8::Value::IsSetIterator,
    &v8::Value::IsNumberObject,
    &v8::Value::IsStringObject,
    &v8::Value::IsBooleanObject,
    &v8::Value::IsBigIntObject,
    &v8::Value::IsSymbolObject,
    &v8::Value::IsArgumentsObject,
    &v8::Value::IsExternal,
    &v8::Value::IsModuleNamespaceObject,
};

/// Reads the object's map in line, as V8's headers do, instead of making a call for every kind.
bool is_ordinary(Value value) {
  using v8::internal::Internals;
  const auto address = v8::internal::ValueHelper::ValueAsAddress(*value);
  return Internals::HasHeapObjectTag(address) &&
         Internals::GetInstanceType(address) == Internals::kJSObjectType;
}

/// The position in `kKinds`, from 1, or 0 for an ordinary object.
int32_t kind_of(Value value) {
  if (is_ordinary(value)) return 0;
  int32_t kind = 1;
  for (const Test test : kKinds) {
    if ((*value->*test)()) return kind;
    ++kind;
  }
  return 0;
}

Result<std::pair<int32_t, Value>> promise_details(v8::Isolate* isolate, Value value) {
  if (!value->IsPromise()) return wrong_type("a promise");
  const auto promise = value.As<v8::Promise>();
  const bool pending = promise->State() == v8::Promise::kPending;
  return std::pair<int32_t, Value>(promise->State(),
                                   pending ? Value(v8::Undefined(isolate)) : promise->Result());
}

Result<std::pair<Value, Value>> proxy_details(Value value) {
  if (!value->IsProxy()) return wrong_type("a proxy");
  return std::pair(value.As<v8::Proxy>()->GetTarget(), value.As<v8::Proxy>()->GetHandler());
}

Result<std::pair<v8::Local<v8::Array>, bool>> preview_entries(v8::Local<v8::Object> object) {
  bool has_pairs = false;
  v8::Local<v8::Array> entries;
  if (!object->PreviewEntries(&has_pairs).ToLocal(&entries)) return wrong_type("a collection");
  return std::pair(entries, has_pairs);
}

Result<v8::Local<v8::Array>> named_keys(v8::Isolate* isolate, v8::Local<v8::Object> object,
                                        bool with_hidden) {
  return attempt(object->GetPropertyNames(
      isolate->GetCurrentContext(), v8::KeyCollectionMode::kOwnOnly,
      with_hidden ? v8::ALL_PROPERTIES : v8::ONLY_ENUMERABLE, v8::IndexFilter::kSkipIndices));
}

Value constructor_name(v8::Local<v8::Object> object) {
  return object->GetConstructorName();
}

constexpr Export kExports[] = {
    function<kind_of>("kindOf"),
    function<promise_details>("promiseDetails"),
    function<proxy_details>("proxyDetails"),
    function<preview_entries>("previewEntries"),
    function<named_keys>("namedKeys"),
    function<constructor_name>("constructorName"),
    function<is<&v8::Value::IsArrayBuffer, &v8::Value::IsSharedArrayBuffer>>("isAnyArrayBuffer"),
    function<is<&v8::Value::IsNumberObject, &v8::Value::IsStringObject, &v8::Value::IsBooleanObject,
                &v8::Value::IsBigIntObject, &v8::Value::IsSymbolObject>>("isBoxedPrimitive"),
    function<is<&v8::Value::IsArgumentsObject>>("isArgumentsObject"),
    function<is<&v8::Value::IsArrayBuffer>>("isArrayBuffer"),
    function<is<&v8::Value::IsAsyncFunction>>("isAsyncFunction"),
    function<is<&v8::Value::IsBigIntObject>>("isBigIntObject"),
    function<is<&v8::Value::IsBooleanObject>>("isBooleanObject"),
    function<is<&v8::Value::IsDataView>>("isDataView"),
    function<is<&v8::Value::IsDate>>("isDate"),
    function<is<&v8::Value::IsExternal>>("isExternal"),
    function<is<&v8::Value::IsGeneratorFunction>>("isGeneratorFunction"),
    function<is<&v8::Value::IsGeneratorObject>>("isGeneratorObject"),
    function<is<&v8::Value::IsMap>>("isMap"),
    function<is<&v8::Value::IsMapIterator>>("isMapIterator"),
    function<is<&v8::Value::IsModuleNamespaceObject>>("isModuleNamespaceObject"),
    function<is<&v8::Value::IsNativeError>>("isNativeError"),
    function<is<&v8::Value::IsNumberObject>>("isNumberObject"),
    function<is<&v8::Value::IsPromise>>("isPromise"),
    function<is<&v8::Value::IsProxy>>("isProxy"),
    function<is<&v8::Value::IsRegExp>>("isRegExp"),
    function<is<&v8::Value::IsSet>>("isSet"),
    function<is<&v8::Value::IsSetIterator>>("isSetIterator"),
    function<is<&v8::Value::IsSharedArrayBuffer>>("isSharedArrayBuffer"),
    function<is<&v8::Value::IsStringObject>>("isStringObject"),
    function<is<&v8::Value::IsSymbolObject>>("isSymbolObject"),
    function<is<&v8::Value::IsWeakMap>>("isWeakMap"),
    function<is<&v8::Value::IsWeakSet>>("isWeakSet"),
};

}  // namespace

extern constexpr Binding types_binding{kExports};

}  // namespace devir
