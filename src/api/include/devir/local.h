#pragma once

#include <devir/buffer.h>
#include <devir/error.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace devir::inline v1 {

/// Converts `T`. A host adds a type by specialising it, with either or both of
///
///   static T from_js(Local);
///   static Local to_js(const T&);
template <class T>
struct Converter;

/// A JavaScript value while it is being converted, or while it is a host function's argument.
/// It must not be kept: `Value` is for that. Nothing is coerced; a wrong type throws `Error`.
class DEVIR_API Local {
 public:
  /// No value, which JavaScript sees as undefined.
  Local() = default;

  template <class T>
  static Local from(T&& value) {
    return Converter<std::decay_t<T>>::to_js(std::forward<T>(value));
  }

  static Local null();
  static Local boolean(bool value);
  static Local number(double value);
  static Local bigint(uint64_t magnitude, bool is_negative);
  static Local string(std::string_view utf8);
  static Local bytes(Buffer buffer);
  static Local array(std::span<const Local> items);
  static Local object();

  /// From `[key, value]` arrays.
  static Local map(std::span<const Local> entries, bool as_plain_object);

  template <class T>
  [[nodiscard]] decltype(auto) as() const {
    return Converter<T>::from_js(*this);
  }

  [[nodiscard]] bool is_nullish() const;

  /// As `typeof` says it, or "null".
  [[nodiscard]] std::string type() const;

  [[nodiscard]] bool to_boolean() const;
  [[nodiscard]] double to_number() const;
  [[nodiscard]] int64_t to_signed(int64_t least, int64_t most) const;
  [[nodiscard]] uint64_t to_unsigned(uint64_t most) const;
  [[nodiscard]] std::string to_string() const;
  [[nodiscard]] Buffer to_bytes() const;

  /// The length of an array.
  [[nodiscard]] uint32_t length() const;

  /// The keys and values of a Map, or the enumerable own properties of another object.
  [[nodiscard]] std::vector<std::pair<Local, Local>> entries() const;

  Local operator[](uint32_t index) const;
  Local operator[](std::string_view name) const;

  /// Assigns a property, and returns the object.
  template <class T>
  Local set(std::string_view name, T&& value) const {
    assign(name, from(std::forward<T>(value)));
    return *this;
  }

  [[nodiscard]] Local call(Local receiver, std::span<const Local> arguments) const;
  [[nodiscard]] Local construct(std::span<const Local> arguments) const;
  void require_function() const;

  /// Throws the error for a value that is not `expected`, which reads like "a colour".
  [[noreturn]] void refuse(std::string_view expected) const;

 private:
  void assign(std::string_view name, Local value) const;

  [[maybe_unused]] void* slot_ = nullptr;  ///< The bits of a `v8::Local`.
};

namespace detail {

/// Lends a callable to the compiled library for the length of one call.
class Action {
 public:
  template <class Body>
  Action(const Body& body)  // NOLINT(*-explicit-*): made from a lambda at each call.
      : body_(&body), run_([](const void* each) { (*static_cast<const Body*>(each))(); }) {}

  void operator()() const { run_(body_); }

 private:
  const void* body_;
  void (*run_)(const void*);
};

}  // namespace detail
}  // namespace devir::inline v1
