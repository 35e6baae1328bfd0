#pragma once

// The conversions of the standard library's types.

#include <devir/local.h>

#include <concepts>
#include <limits>
#include <optional>
#include <tuple>
#include <utility>

namespace devir::inline v1 {

template <>
struct Converter<Local> {
  static Local from_js(Local value) { return value; }
  static Local to_js(Local value) { return value; }
};

template <>
struct Converter<std::nullptr_t> {
  static Local to_js(std::nullptr_t) { return Local::null(); }
};

template <>
struct Converter<bool> {
  static bool from_js(Local value) { return value.to_boolean(); }
  static Local to_js(bool value) { return Local::boolean(value); }
};

template <std::floating_point T>
struct Converter<T> {
  static T from_js(Local value) { return static_cast<T>(value.to_number()); }
  static Local to_js(T value) { return Local::number(static_cast<double>(value)); }
};

/// From a whole Number or a BigInt that fits. To a Number, or a BigInt where that would round.
template <std::integral T>
struct Converter<T> {
  static T from_js(Local value) {
    using Limits = std::numeric_limits<T>;
    if constexpr (Limits::is_signed) {
      return static_cast<T>(value.to_signed(Limits::min(), Limits::max()));
    } else {
      return static_cast<T>(value.to_unsigned(Limits::max()));
    }
  }

  static Local to_js(T value) {
    if constexpr (sizeof(T) == sizeof(uint64_t)) {
      const bool is_negative = std::cmp_less(value, 0);
      const uint64_t magnitude = is_negative ? 0 - static_cast<uint64_t>(value) : value;
      if (magnitude >= uint64_t{1} << 53) return Local::bigint(magnitude, is_negative);
    }
    return Local::number(static_cast<double>(value));
  }
};

template <class T>
  requires std::is_enum_v<T>
struct Converter<T> {
  using Number = std::underlying_type_t<T>;
  static T from_js(Local value) { return static_cast<T>(value.as<Number>()); }
  static Local to_js(T value) { return Local::from(static_cast<Number>(value)); }
};

template <>
struct Converter<std::string> {
  static std::string from_js(Local value) { return value.to_string(); }
  static Local to_js(std::string_view text) { return Local::string(text); }
};

template <>
struct Converter<std::string_view> : Converter<std::string> {};

template <>
struct Converter<const char*> {
  static Local to_js(const char* text) {
    return text != nullptr ? Local::string(text) : Local::null();
  }
};

/// From any ArrayBuffer or view; to a Uint8Array.
template <>
struct Converter<Buffer> {
  static Buffer from_js(Local value) { return value.to_bytes(); }
  static Local to_js(Buffer buffer) { return Local::bytes(std::move(buffer)); }
};

/// As a parameter it points into JavaScript's own memory; as a result it is copied.
template <class Byte>
  requires std::same_as<const Byte, const uint8_t>
struct Converter<std::span<Byte>> {
  static Buffer from_js(Local value) { return value.to_bytes(); }
  static Local to_js(std::span<const uint8_t> bytes) {
    return Local::bytes(Buffer(std::vector<uint8_t>(bytes.begin(), bytes.end())));
  }
};

template <>
struct Converter<std::vector<uint8_t>> {
  static std::vector<uint8_t> from_js(Local value) {
    const Buffer bytes = value.to_bytes();
    return {bytes.begin(), bytes.end()};
  }
  static Local to_js(std::vector<uint8_t> bytes) { return Local::bytes(Buffer(std::move(bytes))); }
};

namespace detail {

/// What a conversion to `T` yields where it has to own its data: a string for a `string_view`.
template <class T>
using Owned = std::remove_cvref_t<decltype(Converter<T>::from_js(Local()))>;

}  // namespace detail

/// Absent is undefined; null counts as absent too.
template <class T>
struct Converter<std::optional<T>> {
  static auto from_js(Local value) {
    using Result = std::optional<detail::Owned<T>>;
    return value.is_nullish() ? Result() : Result(value.as<T>());
  }
  static Local to_js(const std::optional<T>& value) {
    return value ? Local::from(*value) : Local();
  }
};

template <>
struct Converter<std::nullopt_t> {
  static Local to_js(std::nullopt_t) { return {}; }
};

template <class T>
struct Converter<std::vector<T>> {
  static auto from_js(Local array) {
    std::vector<detail::Owned<T>> items;
    const uint32_t length = array.length();
    for (uint32_t index = 0; index < length; ++index) items.push_back(array[index].as<T>());
    return items;
  }

  static Local to_js(const std::vector<T>& items) {
    std::vector<Local> values;
    values.reserve(items.size());
    for (const T& item : items) values.push_back(Local::from(item));
    return Local::array(values);
  }
};

/// A pair, a tuple or a `std::array` is an array.
template <class T>
  requires requires { std::tuple_size<T>::value; }
struct Converter<T> {
  static T from_js(Local array) {
    constexpr size_t kSize = std::tuple_size_v<T>;
    if (array.length() != kSize) array.refuse("an array of length " + std::to_string(kSize));
    return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
      return T{array[kIndex].template as<std::tuple_element_t<kIndex, T>>()...};
    }(std::make_index_sequence<kSize>());
  }

  static Local to_js(const T& items) {
    auto convert = [](const auto&... item) {
      return Local::array(std::vector<Local>{Local::from(item)...});
    };
    return std::apply(convert, items);
  }
};

/// From a Map or a plain object. To a plain object if the keys are strings, and else to a Map.
template <class T>
  requires requires { typename T::mapped_type; }
struct Converter<T> {
  static T from_js(Local object) {
    T map;
    for (const auto& [key, value] : object.entries()) {
      map.emplace(key.template as<typename T::key_type>(),
                  value.template as<typename T::mapped_type>());
    }
    return map;
  }

  static Local to_js(const T& map) {
    std::vector<Local> entries;
    entries.reserve(map.size());
    for (const auto& entry : map) entries.push_back(Local::from(entry));
    return Local::map(entries, std::convertible_to<typename T::key_type, std::string_view>);
  }
};

}  // namespace devir::inline v1
