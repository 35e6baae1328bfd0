#pragma once

#include <devir/convert.h>

#include <array>
#include <functional>
#include <memory>
#include <optional>

namespace devir::inline v1 {

namespace detail {

class Slot;

/// Runs `produce` through `enter`, and converts what it gives.
template <class T>
auto converting(const auto& enter, const auto& produce);

}  // namespace detail

/// A JavaScript value that the host keeps. Only its runtime's thread may use it, but any thread
/// may copy or destroy it. Once the runtime has ended, using it throws.
class DEVIR_API Value {
 public:
  /// No value. JavaScript sees it as undefined, and any other use throws.
  Value() = default;
  explicit Value(Local local);

  explicit operator bool() const { return slot_ != nullptr; }

  template <class T>
  [[nodiscard]] auto as() const {
    return with<T>([](Local self) { return self; });
  }

  /// As `typeof` says it, or "null".
  [[nodiscard]] std::string type() const;

  template <class T = Value>
  [[nodiscard]] auto get(std::string_view name) const {
    return with<T>([&](Local self) { return self[name]; });
  }

  Value operator[](std::string_view name) const;

  template <class T>
  void set(std::string_view name, T&& value) const {
    enter([&] { local().set(name, std::forward<T>(value)); });
  }

  /// Calls the value, which is a function.
  template <class T = Value, class... Values>
  auto call(Values&&... values) const {
    return with<T>(
        [&](Local self) { return self.call({}, locals(std::forward<Values>(values)...)); });
  }

  template <class... Values>
  Value operator()(Values&&... values) const {
    return call(std::forward<Values>(values)...);
  }

  /// Calls a method of the value, such as an export of a module.
  template <class T = Value, class... Values>
  auto invoke(std::string_view name, Values&&... values) const {
    return with<T>(
        [&](Local self) { return self[name].call(self, locals(std::forward<Values>(values)...)); });
  }

  /// Calls the value with `new`.
  template <class T = Value, class... Values>
  auto construct(Values&&... values) const {
    return with<T>(
        [&](Local self) { return self.construct(locals(std::forward<Values>(values)...)); });
  }

  /// Turns the loop until the value, if it is a promise, has settled. Throws if it is rejected,
  /// or if nothing is left that could settle it. Not for use inside a host function.
  template <class T = Value>
  auto wait() const {
    turn_until_settled();
    return with<T>([this](Local) { return outcome(); });
  }

  /// For a converter. Throws if the value is another runtime's.
  [[nodiscard]] Local local() const;

  /// Holds what a call returned. If that is a promise, the host answers for its rejection until it
  /// lets go of the value.
  static Value result(Local local);

 private:
  template <class... Values>
  static std::array<Local, sizeof...(Values)> locals(Values&&... values) {
    return {Local::from(std::forward<Values>(values))...};
  }

  template <class T>
  auto with(const auto& produce) const {
    return detail::converting<T>([this](detail::Action body) { enter(body); },
                                 [&] { return produce(own_local()); });
  }

  void enter(detail::Action body) const;
  [[nodiscard]] Local own_local() const;
  void turn_until_settled() const;
  [[nodiscard]] Local outcome() const;

  std::shared_ptr<detail::Slot> slot_;
};

template <>
struct Converter<Value> {
  static Value from_js(Local value) { return Value(value); }
  static Local to_js(const Value& value) { return value.local(); }
};

template <class T>
auto detail::converting(const auto& enter, const auto& produce) {
  static_assert(!std::is_same_v<T, Local>, "a Local cannot be kept: ask for a Value");
  if constexpr (std::is_void_v<T>) {
    enter([&] { produce(); });
  } else if constexpr (std::is_same_v<T, Value>) {
    Value result;
    enter([&] { result = Value::result(produce()); });
    return result;
  } else {
    std::optional<Owned<T>> result;
    enter([&] { result.emplace(produce().template as<T>()); });
    return *std::move(result);  // NOLINT(*-optional-access): `enter` throws if it is not set.
  }
}

inline Value Value::operator[](std::string_view name) const {
  return get(name);
}

}  // namespace devir::inline v1
