#pragma once

#include <devir/value.h>

#include <functional>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

namespace devir::inline v1 {
namespace detail {

/// One call from JavaScript.
struct Call {
  /// One for each parameter.
  const Local* arguments;

  /// The C++ object, in a call of a method.
  void* self;

  /// Which argument is being converted, from one; zero once all are.
  size_t position;

  Local next() { return arguments[position++]; }
};

inline constexpr size_t kMostParameters = 16;

template <class... Parameters>
struct ParameterList {
  static constexpr size_t kCount = sizeof...(Parameters);
  static_assert(kCount <= kMostParameters, "too many parameters");

  template <class Parameter>
  using Plain = std::remove_cvref_t<Parameter>;

  /// Converts the arguments in order. An object of a host class is lent, and all else is owned.
  static auto load(Call& call) {
    using Loaded = std::tuple<decltype(Converter<Plain<Parameters>>::from_js(Local()))...>;
    Loaded loaded{Converter<Plain<Parameters>>::from_js(call.next())...};
    call.position = 0;
    return loaded;
  }

  template <class Loaded>
  static decltype(auto) apply(auto&& target, Loaded& loaded, auto&... leading) {
    return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) -> decltype(auto) {
      return std::invoke(
          target, leading...,
          pass<Parameters, std::tuple_element_t<kIndex, Loaded>>(std::get<kIndex>(loaded))...);
    }(std::index_sequence_for<Parameters...>());
  }

  static Local call(auto& target, Call& call, auto&... leading) {
    auto loaded = load(call);
    if constexpr (std::is_void_v<decltype(apply(target, loaded, leading...))>) {
      apply(target, loaded, leading...);
      return {};
    } else {
      return Local::from(apply(target, loaded, leading...));
    }
  }

 private:
  template <class Parameter, class Held, class T>
  static decltype(auto) pass(T& held) {
    if constexpr (std::is_same_v<T, Plain<Parameter>> && !std::is_reference_v<Held> &&
                  !std::is_lvalue_reference_v<Parameter>) {
      return std::move(held);
    } else {
      return (held);
    }
  }
};

template <class Result, class... Parameters>
ParameterList<Parameters...> parameters_of(Result (*)(Parameters...));
template <class Result, class Owner, class... Parameters>
ParameterList<Parameters...> parameters_of(Result (Owner::*)(Parameters...));
template <class Result, class Owner, class... Parameters>
ParameterList<Parameters...> parameters_of(Result (Owner::*)(Parameters...) const);
template <class Object>
auto parameters_of(const Object&) -> decltype(parameters_of(&Object::operator()));

template <class T>
using ParametersOf = decltype(parameters_of(std::declval<T>()));

/// A function, or an object with exactly one `operator()`.
template <class T>
concept Callable = requires { typename ParametersOf<T>; };

}  // namespace detail

/// A C++ function as JavaScript calls it. Its signature decides every conversion. Copies share
/// the callable, also between runtimes.
class DEVIR_API Function {
 public:
  using Invoker = Local (*)(void* target, detail::Call& call);

  Function() = default;

  /// `parameters` names the arguments in the errors for wrong ones.
  template <detail::Callable Target>
  explicit Function(Target target, std::vector<std::string> parameters = {})
      : Function(std::make_shared<Target>(std::move(target)), detail::ParametersOf<Target>::kCount,
                 [](void* each, detail::Call& call) {
                   return detail::ParametersOf<Target>::call(*static_cast<Target*>(each), call);
                 }) {
    parameters_ = std::move(parameters);
  }

  Function(std::shared_ptr<void> target, size_t parameter_count, Invoker invoker)
      : target_(std::move(target)), invoker_(invoker), parameter_count_(parameter_count) {}

  explicit operator bool() const { return invoker_ != nullptr; }
  Local operator()(detail::Call& call) const { return invoker_(target_.get(), call); }

  [[nodiscard]] size_t parameter_count() const { return parameter_count_; }
  [[nodiscard]] const std::vector<std::string>& parameters() const { return parameters_; }

  [[nodiscard]] Local instantiate(std::string_view name) const;

 private:
  std::shared_ptr<void> target_;
  Invoker invoker_ = nullptr;
  size_t parameter_count_ = 0;
  std::vector<std::string> parameters_;
};

template <>
struct Converter<Function> {
  static Local to_js(const Function& function) { return function.instantiate({}); }
};

namespace detail {

template <class T>
concept HostFunction = !std::same_as<T, Function> && !std::is_member_pointer_v<T> && Callable<T>;

/// Converts a value that is about to become the property `name`, which a function is named after.
template <class T>
Local named(std::string_view name, T&& value) {
  if constexpr (std::same_as<std::decay_t<T>, Function>) {
    return value.instantiate(name);
  } else if constexpr (HostFunction<std::decay_t<T>>) {
    return Function(std::forward<T>(value)).instantiate(name);
  } else {
    return Local::from(std::forward<T>(value));
  }
}

}  // namespace detail

template <detail::HostFunction T>
struct Converter<T> {
  static Local to_js(T target) { return Function(std::move(target)).instantiate({}); }
};

/// From JavaScript, a callback that the host may keep, under the rules for a `Value`.
template <class Result, class... Parameters>
struct Converter<std::function<Result(Parameters...)>> {
  using Target = std::function<Result(Parameters...)>;

  static Target from_js(Local value) {
    value.require_function();
    return [function = Value(value)](Parameters... values) {
      return function.call<Result>(std::forward<Parameters>(values)...);
    };
  }

  static Local to_js(Target target) {
    return target ? Function(std::move(target)).instantiate({}) : Local::null();
  }
};

}  // namespace devir::inline v1
