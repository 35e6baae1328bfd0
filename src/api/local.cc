#include <devir/local.h>

#include "api/boundary.h"

namespace devir::inline v1 {
namespace {

const LibraryExport kReceived{.module = "internal/error_messages", .name = "received"};
const LibraryExport kEntriesOf{.module = kHostModule, .name = "entriesOf"};
const LibraryExport kFromEntries{.module = kHostModule, .name = "fromEntries"};

/// V8 wants a handle for each, and a `Local` without a value has none.
class RawValues {
 public:
  explicit RawValues(std::span<const Local> values) : values_(values) {
    if (std::ranges::none_of(values,
                             [](Local value) { return std::bit_cast<void*>(value) == nullptr; }))
      return;
    for (const Local value : values) filled_.push_back(to_public(to_v8(value)));
    values_ = filled_;
  }

  [[nodiscard]] int size() const { return static_cast<int>(values_.size()); }
  [[nodiscard]] v8::Local<v8::Value>* data() const {
    // NOLINTNEXTLINE(*-const-cast): V8 only reads them.
    return reinterpret_cast<v8::Local<v8::Value>*>(const_cast<Local*>(values_.data()));
  }

 private:
  std::span<const Local> values_;
  std::vector<Local> filled_;
};

[[noreturn]] void throw_conversion_error(Local value, std::string_view expected, const char* code) {
  const std::string received = call_library(kReceived, to_v8(value)).to_string();
  throw Error("The value must be " + std::string(expected) + ". Received " + received, code,
              Error::Kind::kConversion);
}

template <class T>
T to_integer(Local local, T least, T most) {
  const v8::Local<v8::Value> value = to_v8(local);
  T whole = 0;
  bool is_exact = false;
  if (value->IsNumber()) [[likely]] {
    const double number = value.As<v8::Number>()->Value();
    // The largest of a 64-bit type rounds up, to a number that is too large.
    if (number >= static_cast<double>(least) && number < static_cast<double>(most) + 1)
      whole = static_cast<T>(number);
    is_exact = static_cast<double>(whole) == number;
  } else if (!value->IsBigInt()) {
    local.refuse("a number");
  } else if constexpr (std::is_signed_v<T>) {
    whole = value.As<v8::BigInt>()->Int64Value(&is_exact);
  } else {
    whole = value.As<v8::BigInt>()->Uint64Value(&is_exact);
  }
  if (is_exact && whole >= least && whole <= most) [[likely]]
    return whole;
  throw_conversion_error(local,
                         "an integer from " + std::to_string(least) + " to " + std::to_string(most),
                         "ERR_OUT_OF_RANGE");
}

/// Runs one step of V8's that may call JavaScript.
auto step(auto operation) {
  v8::Isolate* isolate = current_isolate();
  return catching(isolate, [&] { return operation(isolate, isolate->GetCurrentContext()); });
}

v8::Local<v8::Object> object_of(Local value) {
  if (value.is_nullish()) value.refuse("an object");
  return step([&](auto*, auto context) { return attempt(to_v8(value)->ToObject(context)); });
}

}  // namespace

void Local::refuse(std::string_view expected) const {
  throw_conversion_error(*this, expected, "ERR_INVALID_ARG_TYPE");
}

Local Local::null() {
  return to_public(v8::Null(current_isolate()));
}

Local Local::boolean(bool value) {
  return to_public(v8::Boolean::New(current_isolate(), value));
}

Local Local::number(double value) {
  return to_public(v8::Number::New(current_isolate(), value));
}

Local Local::bigint(uint64_t magnitude, bool is_negative) {
  return to_public(step([&](auto*, auto context) {
    return attempt(v8::BigInt::NewFromWords(context, is_negative ? 1 : 0, 1, &magnitude));
  }));
}

Local Local::string(std::string_view utf8) {
  return to_public(value_or_throw(string_from_utf8(current_isolate(), utf8)));
}

Local Local::bytes(Buffer buffer) {
  auto* held = new Buffer(std::move(buffer));
  const size_t size = held->size();
  auto release = [](void*, size_t, void* owner) { delete static_cast<Buffer*>(owner); };
  auto store = v8::ArrayBuffer::NewBackingStore(held->data(), size, release, held);
  return to_public(
      v8::Uint8Array::New(v8::ArrayBuffer::New(current_isolate(), std::move(store)), 0, size));
}

Local Local::array(std::span<const Local> items) {
  return to_public(v8::Array::New(current_isolate(), RawValues(items).data(), items.size()));
}

Local Local::object() {
  return to_public(v8::Object::New(current_isolate()));
}

Local Local::map(std::span<const Local> entries, bool as_plain_object) {
  return call_library(kFromEntries, to_v8(array(entries)), as_plain_object);
}

bool Local::is_nullish() const {
  return to_v8(*this)->IsNullOrUndefined();
}

std::string Local::type() const {
  const v8::Local<v8::Value> value = to_v8(*this);
  return value->IsNull() ? "null" : to_public(value->TypeOf(current_isolate())).to_string();
}

bool Local::to_boolean() const {
  if (!to_v8(*this)->IsBoolean()) refuse("a boolean");
  return to_v8(*this)->IsTrue();
}

double Local::to_number() const {
  const v8::Local<v8::Value> value = to_v8(*this);
  // Each question to V8 is a call into its library, but a small integer is in the handle itself.
  using Internals = v8::internal::Internals;
  const auto bits = v8::internal::ValueHelper::ValueAsAddress(*value);
  if (!Internals::HasHeapObjectTag(bits)) return Internals::SmiValue(bits);
  if (!value->IsNumber()) [[unlikely]]
    refuse("a number");
  return value.As<v8::Number>()->Value();
}

int64_t Local::to_signed(int64_t least, int64_t most) const {
  return to_integer(*this, least, most);
}

uint64_t Local::to_unsigned(uint64_t most) const {
  return to_integer(*this, uint64_t{0}, most);
}

std::string Local::to_string() const {
  if (!to_v8(*this)->IsString()) refuse("a string");
  return value_or_throw(from_js<std::string>(current_isolate(), to_v8(*this)));
}

Buffer Local::to_bytes() const {
  v8::Local<v8::Value> value = to_v8(*this);
  BufferSource source;
  if (!source.reset(value)) refuse("an ArrayBuffer or a view of one");
  if (value->IsArrayBufferView()) value = value.As<v8::ArrayBufferView>()->Buffer();
  auto store = value.As<v8::ArrayBuffer>()->GetBackingStore();
  if (store->IsResizableByUserJavaScript() && !store->IsShared())
    refuse("a buffer that cannot shrink");
  return {source.write(), std::move(store)};
}

uint32_t Local::length() const {
  const v8::Local<v8::Value> value = to_v8(*this);
  if (value->IsArray()) return value.As<v8::Array>()->Length();
  if (!value->IsTypedArray()) refuse("an array");
  return (*this)["length"].as<uint32_t>();
}

std::vector<std::pair<Local, Local>> Local::entries() const {
  if (!to_v8(*this)->IsObject()) refuse("an object or a Map");
  return call_library(kEntriesOf, to_v8(*this)).as<std::vector<std::pair<Local, Local>>>();
}

Local Local::operator[](uint32_t index) const {
  const auto object = object_of(*this);
  return to_public(step([&](auto*, auto context) { return attempt(object->Get(context, index)); }));
}

Local Local::operator[](std::string_view name) const {
  const auto object = object_of(*this);
  const auto key = to_v8(string(name));
  return to_public(step([&](auto*, auto context) { return attempt(object->Get(context, key)); }));
}

void Local::assign(std::string_view name, Local value) const {
  const auto object = object_of(*this);
  const auto key = to_v8(string(name));
  step([&](auto*, auto context) { return attempt(object->Set(context, key, to_v8(value))); });
}

void Local::require_function() const {
  if (!to_v8(*this)->IsFunction()) [[unlikely]]
    refuse("a function");
}

Local Local::call(Local receiver, std::span<const Local> arguments) const {
  require_function();
  const RawValues values(arguments);
  return to_public(step([&](v8::Isolate* isolate, auto context) {
    const auto function = to_v8(*this).As<v8::Function>();
    return attempt(function->Call(isolate, context, to_v8(receiver), values.size(), values.data()));
  }));
}

Local Local::construct(std::span<const Local> arguments) const {
  require_function();
  const RawValues values(arguments);
  return to_public(step([&](auto*, auto context) {
    return attempt(
        to_v8(*this).As<v8::Function>()->NewInstance(context, values.size(), values.data()));
  }));
}

}  // namespace devir::inline v1
