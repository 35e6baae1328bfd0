#pragma once

#include <v8.h>

#include <cmath>
#include <concepts>
#include <limits>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "engine/buffers.h"
#include "engine/encode.h"
#include "engine/errors.h"
#include "engine/maybe.h"
#include "engine/strings.h"
#include "support/field.h"

namespace devir {

/// Converts a type that owns its value. A specialisation has either or both of
///
///   static Result<T> from_js(v8::Isolate*, v8::Local<v8::Value>);
///   static JsResult to_js(v8::Isolate*, T);
///
/// Nothing is coerced: lib/ validates as Node does, and what still has the wrong type is refused.
template <class T>
struct Convert;

using JsResult = Result<v8::Local<v8::Value>>;

template <class T>
Result<T> from_js(v8::Isolate* isolate, v8::Local<v8::Value> value) {
  return Convert<T>::from_js(isolate, value);
}

template <class T>
JsResult to_js(v8::Isolate* isolate, T&& value) {
  return Convert<std::decay_t<T>>::to_js(isolate, std::forward<T>(value));
}

/// Fills `output` with one value for each argument.
inline Result<void> all_to_js(v8::Isolate* /*isolate*/, v8::Local<v8::Value>* /*output*/) {
  return {};
}

template <class First, class... Rest>
Result<void> all_to_js(v8::Isolate* isolate, v8::Local<v8::Value>* output, First&& first,
                       Rest&&... rest) {
  *output = DEVIR_TRY(to_js(isolate, std::forward<First>(first)));
  return all_to_js(isolate, output + 1, std::forward<Rest>(rest)...);
}

template <>
struct Convert<bool> {
  static Result<bool> from_js(v8::Isolate* /*isolate*/, v8::Local<v8::Value> value) {
    if (!value->IsBoolean()) return wrong_type("a boolean");
    return value->IsTrue();
  }
  static JsResult to_js(v8::Isolate* isolate, bool value) {
    return v8::Boolean::New(isolate, value);
  }
};

/// Most numbers are small integers, which V8 keeps in the handle itself. Its own tests and readers
/// of numbers are calls into its library, which take much of a short native call's time.
class SmallInteger {
 public:
  explicit SmallInteger(v8::Local<v8::Value> value)
      : word_(v8::internal::ValueHelper::ValueAsAddress(*value)) {}

  explicit operator bool() const { return !v8::internal::Internals::HasHeapObjectTag(word_); }
  int32_t operator*() const { return v8::internal::Internals::SmiValue(word_); }

 private:
  v8::internal::Address word_;
};

template <>
struct Convert<double> {
  static Result<double> from_js(v8::Isolate* /*isolate*/, v8::Local<v8::Value> value) {
    if (const SmallInteger small(value); small) return *small;
    if (!value->IsNumber()) return wrong_type("a number");
    return value.As<v8::Number>()->Value();
  }
  static JsResult to_js(v8::Isolate* isolate, double value) {
    return v8::Number::New(isolate, value);
  }
};

/// From a whole Number or a BigInt that fits; to a Number.
template <std::integral T>
struct Convert<T> {
  [[gnu::always_inline]] static Result<T> from_js(v8::Isolate* /*isolate*/,
                                                  v8::Local<v8::Value> value) {
    const SmallInteger small(value);
    if (small && std::in_range<T>(*small)) [[likely]]
      return static_cast<T>(*small);
    return from_any_number(value);
  }
  [[gnu::noinline]] static Result<T> from_any_number(v8::Local<v8::Value> value) {
    int64_t whole = 0;
    bool exact = false;
    if (value->IsNumber()) [[likely]] {
      const double number = value.As<v8::Number>()->Value();
      if (std::abs(number) < 0x1p63) whole = static_cast<int64_t>(number);
      exact = static_cast<double>(whole) == number;
    } else if (value->IsBigInt()) {
      whole = value.As<v8::BigInt>()->Int64Value(&exact);
    } else {
      return wrong_type("a number");
    }
    if (exact && std::in_range<T>(whole)) [[likely]]
      return static_cast<T>(whole);
    return range_error("ERR_OUT_OF_RANGE", "The argument is not an integer in the allowed range");
  }
  static JsResult to_js(v8::Isolate* isolate, T value) {
    if (std::in_range<int32_t>(value))
      return v8::Integer::New(isolate, static_cast<int32_t>(value));
    return v8::Number::New(isolate, static_cast<double>(value));
  }
};

/// An enum travels as its number. To come from JavaScript it counts from zero to a `kLast`.
template <class T>
  requires std::is_enum_v<T>
struct Convert<T> {
  static Result<T> from_js(v8::Isolate* isolate, v8::Local<v8::Value> value) {
    const uint32_t number = DEVIR_TRY(devir::from_js<uint32_t>(isolate, value));
    if (std::cmp_greater(number, std::to_underlying(T::kLast)))
      return wrong_type("a known constant");
    return static_cast<T>(number);
  }
  static JsResult to_js(v8::Isolate* isolate, T value) {
    return devir::to_js(isolate, std::to_underlying(value));
  }
};

template <>
struct Convert<std::string_view> {
  static JsResult to_js(v8::Isolate* isolate, std::string_view text) {
    return string_from_utf8(isolate, text);
  }
};

template <>
struct Convert<const char*> : Convert<std::string_view> {};

template <>
struct Convert<std::string> : Convert<std::string_view> {
  static Result<std::string> from_js(v8::Isolate* isolate, v8::Local<v8::Value> value);
};

/// From any buffer, as a copy; to an ArrayBuffer.
template <>
struct Convert<Bytes> {
  static Result<Bytes> from_js(v8::Isolate* isolate, v8::Local<v8::Value> value);
  static JsResult to_js(v8::Isolate* isolate, Bytes bytes) {
    return to_array_buffer(isolate, std::move(bytes));
  }
};

template <>
struct Convert<ByteView> {
  static JsResult to_js(v8::Isolate* isolate, ByteView bytes) {
    return copy_to_array_buffer(isolate, bytes);
  }
};

/// From any buffer, to be read later or on another thread, mostly without a copy.
template <>
struct Convert<HeldBytes> {
  static Result<HeldBytes> from_js(v8::Isolate* isolate, v8::Local<v8::Value> value);
};

template <>
struct Convert<Encoded> {
  static JsResult to_js(v8::Isolate* isolate, Encoded value);
};

/// A failure as a value: the error, made but not thrown.
template <>
struct Convert<Failure> {
  static JsResult to_js(v8::Isolate* isolate, const Failure& failure) {
    return make_error(isolate, failure);
  }
};

template <>
struct Convert<std::nullptr_t> {
  static JsResult to_js(v8::Isolate* isolate, std::nullptr_t) { return v8::Null(isolate); }
};

template <>
struct Convert<std::monostate> {
  static JsResult to_js(v8::Isolate* isolate, std::monostate) { return v8::Undefined(isolate); }
};

template <class T>
struct Convert<v8::Local<T>> {
  static Result<v8::Local<T>> from_js(v8::Isolate* /*isolate*/, v8::Local<v8::Value> value) {
    if constexpr (std::same_as<T, v8::String>) {
      if (!value->IsString()) return wrong_type("a string");
    } else if constexpr (std::same_as<T, v8::Function>) {
      if (!value->IsFunction()) return wrong_type("a function");
    } else if constexpr (std::same_as<T, v8::Array>) {
      if (!value->IsArray()) return wrong_type("an array");
    } else if constexpr (std::same_as<T, v8::Promise>) {
      if (!value->IsPromise()) return wrong_type("a promise");
    } else if constexpr (std::same_as<T, v8::ArrayBuffer>) {
      if (!value->IsArrayBuffer()) return wrong_type("an ArrayBuffer");
    } else if constexpr (std::same_as<T, v8::Object>) {
      if (!value->IsObject()) return wrong_type("an object");
    } else {
      static_assert(std::same_as<T, v8::Value>, "add a check for this type");
    }
    return value.As<T>();
  }
  static JsResult to_js(v8::Isolate* /*isolate*/, v8::Local<T> value) { return value; }
};

/// Absent is undefined; null counts as absent too.
template <class T>
struct Convert<std::optional<T>> {
  static Result<std::optional<T>> from_js(v8::Isolate* isolate, v8::Local<v8::Value> value) {
    if (value->IsNullOrUndefined()) return std::nullopt;
    return std::optional<T>(DEVIR_TRY(devir::from_js<T>(isolate, value)));
  }
  static JsResult to_js(v8::Isolate* isolate, auto&& value) {
    if (!value) return v8::Undefined(isolate);
    return devir::to_js(isolate, *std::forward<decltype(value)>(value));
  }
};

template <class... Alternatives>
struct Convert<std::variant<Alternatives...>> {
  static JsResult to_js(v8::Isolate* isolate, auto&& value) {
    auto convert = [&]<class T>(T&& held) { return devir::to_js(isolate, std::forward<T>(held)); };
    return std::visit(convert, std::forward<decltype(value)>(value));
  }
};

template <class T>
struct Convert<std::vector<T>> {
  static Result<std::vector<T>> from_js(v8::Isolate* isolate, v8::Local<v8::Value> value) {
    const auto array = DEVIR_TRY(devir::from_js<v8::Local<v8::Array>>(isolate, value));
    std::vector<T> items;
    for (uint32_t index = 0; index < array->Length(); ++index) {
      const auto item = DEVIR_TRY(attempt(array->Get(isolate->GetCurrentContext(), index)));
      items.push_back(DEVIR_TRY(devir::from_js<T>(isolate, item)));
    }
    return items;
  }
  template <class Vector>
  static JsResult to_js(v8::Isolate* isolate, Vector&& items) {
    v8::LocalVector<v8::Value> values(isolate);
    values.reserve(items.size());
    for (auto& item : items) {
      values.push_back(DEVIR_TRY(devir::to_js(isolate, std::forward_like<Vector>(item))));
    }
    return v8::Array::New(isolate, values.data(), values.size());
  }
};

/// A tuple becomes an array, which V8 makes several times faster than an object.
template <class... Items>
struct Convert<std::tuple<Items...>> {
  static JsResult to_js(v8::Isolate* isolate, auto&& items) {
    std::array<v8::Local<v8::Value>, sizeof...(Items)> values;
    auto fill = [&]<class... T>(T&&... each) {
      return all_to_js(isolate, values.data(), std::forward<T>(each)...);
    };
    DEVIR_TRY(std::apply(fill, std::forward<decltype(items)>(items)));
    return v8::Array::New(isolate, values.data(), values.size());
  }
};

template <class First, class Second>
struct Convert<std::pair<First, Second>> : Convert<std::tuple<First, Second>> {};

/// A struct with `kFields` is a plain object. Undefined leaves a member at its default, and a
/// member that converts to undefined is left out.
template <Record T>
struct Convert<T> {
  static Result<T> from_js(v8::Isolate* isolate, v8::Local<v8::Value> value) {
    const auto object = DEVIR_TRY(devir::from_js<v8::Local<v8::Object>>(isolate, value));
    T record{};
    DEVIR_TRY(for_each_field([&]<class M>(const Field<T, M>& field) -> Result<void> {
      const auto key = intern(isolate, field.name);
      const auto member = DEVIR_TRY(attempt(object->Get(isolate->GetCurrentContext(), key)));
      if (!member->IsUndefined())
        record.*field.member = DEVIR_TRY(devir::from_js<M>(isolate, member));
      return {};
    }));
    return record;
  }

  template <class Source>
  static JsResult to_js(v8::Isolate* isolate, Source&& record) {
    const v8::Local<v8::Object> object = v8::Object::New(isolate);
    DEVIR_TRY(for_each_field([&](const auto& field) -> Result<void> {
      const auto member =
          DEVIR_TRY(devir::to_js(isolate, std::forward_like<Source>(record.*field.member)));
      if (member->IsUndefined()) return {};
      const auto key = intern(isolate, field.name);
      DEVIR_TRY(attempt(object->CreateDataProperty(isolate->GetCurrentContext(), key, member)));
      return {};
    }));
    return object;
  }

 private:
  static Result<void> for_each_field(auto visit) {
    Result<void> result;
    std::apply([&](const auto&... field) { (void)((result = visit(field)) && ...); }, T::kFields);
    return result;
  }
};

}  // namespace devir
