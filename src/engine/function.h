#pragma once

#include <functional>
#include <new>

#include "engine/argument.h"
#include "engine/binding.h"

namespace devir {

using CallInfo = v8::FunctionCallbackInfo<v8::Value>;

template <class T>
constexpr bool kIsResult = false;
template <class T>
constexpr bool kIsResult<Result<T>> = true;

/// What an operation returns, as a `Result` whether or not it can fail.
template <class T>
using AsResult = std::conditional_t<kIsResult<T>, T, Result<T>>;

/// Calls `body`, and `instead` if that runs out of memory, which must not unwind through V8 or
/// libuv.
[[gnu::always_inline]] inline auto unless_out_of_memory(auto body, auto instead)
    -> decltype(body()) {
  try {
    return body();
  } catch (const std::bad_alloc&) {
    return instead();
  } catch (const std::length_error&) {
    return instead();
  }
}

/// Calls `operation`. Running out of memory is a failure.
template <class Operation, class... Values>
auto invoke_operation(Operation operation, Values&&... values) {
  using Outcome = std::invoke_result_t<Operation, Values...>;
  auto body = [&]() -> AsResult<Outcome> {
    if constexpr (std::is_void_v<Outcome>) {
      std::invoke(operation, std::forward<Values>(values)...);
      return {};
    } else {
      return std::invoke(operation, std::forward<Values>(values)...);
    }
  };
  return unless_out_of_memory(body, out_of_memory);
}

/// The arguments of one call to an operation with these parameters.
template <class... Parameters>
class Arguments {
  template <class T>
  using Plain = std::remove_cvref_t<T>;

 public:
  /// How many JavaScript arguments the operation takes.
  static constexpr int kCount = (0 + ... + (Implicit<Plain<Parameters>> ? 0 : 1));

  Arguments() {
  }  // NOLINT(*-use-equals-default): value-initialisation must not clear scratch space.

  /// Loads the parameters from `kParameter` on, out of the arguments from `kArgument` on.
  template <size_t kParameter = 0, int kArgument = 0>
  [[gnu::always_inline]] Result<void> load([[maybe_unused]] const CallInfo& info) {
    if constexpr (kParameter == sizeof...(Parameters)) {
      return {};
    } else {
      using Type = std::tuple_element_t<kParameter, std::tuple<Plain<Parameters>...>>;
      DEVIR_TRY(std::get<kParameter>(holders_).load(info.GetIsolate(), info[kArgument]));
      return load<kParameter + 1, kArgument + (Implicit<Type> ? 0 : 1)>(info);
    }
  }

  /// Calls `operation(leading..., arguments...)`, which may move from the arguments.
  auto pass_to(auto operation, auto... leading) { return pass(holders_, operation, leading...); }

  /// As `pass_to`, with the operation's own return type, and letting its exceptions through.
  [[gnu::always_inline]] auto pass_unguarded(auto operation, auto... leading) {
    auto call = [&](auto&... each) {
      return std::invoke(operation, leading..., hand_over<Parameters>(each.get())...);
    };
    return std::apply(call, holders_);
  }

  /// Calls `operation(arguments...)` and leaves the arguments as they are.
  auto show_to(auto operation) {
    return std::apply([&](auto&... each) { return operation(each.get()...); }, holders_);
  }

  /// The arguments in a form that needs no isolate.
  auto own() && {
    auto own_all = [](auto&... each) { return collect(std::move(each).own()...); };
    return std::apply(own_all, holders_);
  }

  /// As `pass_to`, for what `own` gave.
  static auto pass(auto& holders, auto operation, auto... leading) {
    auto call = [&](auto&... each) {
      return invoke_operation(operation, leading..., hand_over<Parameters>(each.get())...);
    };
    return std::apply(call, holders);
  }

 private:
  template <class Parameter, class T>
  static decltype(auto) hand_over(T&& value) {
    if constexpr (std::is_lvalue_reference_v<Parameter>) {
      return static_cast<Parameter>(value);
    } else {
      return static_cast<Plain<T>&&>(value);
    }
  }

  template <class... Owned>
  static Result<std::tuple<Owned...>> collect(Result<Owned>... owned) {
    std::optional<Failure> failure;
    ((owned ? void() : void(failure = std::move(owned).error())), ...);
    if (failure) return std::move(*failure);
    // NOLINTNEXTLINE(*-use-after-move): only a failure was moved from, and there was none.
    return std::tuple<Owned...>(std::move(*owned)...);
  }

  std::tuple<Argument<Plain<Parameters>>...> holders_;
};

template <class Return, class... Parameters>
Arguments<Parameters...> arguments_of(Return (*)(Parameters...));
template <class Return, class Class, class... Parameters>
Arguments<Parameters...> arguments_of(Return (Class::*)(Parameters...));
template <class Return, class Class, class... Parameters>
Arguments<Parameters...> arguments_of(Return (Class::*)(Parameters...) const);

template <auto Operation>
using ArgumentsOf = decltype(arguments_of(Operation));

/// V8 makes a whole number without a call into its library.
inline void return_number(const CallInfo& info, double number) {
  const bool is_small = number > 0 && number < std::numeric_limits<int32_t>::max();
  if (is_small && static_cast<int32_t>(number) == number) {
    info.GetReturnValue().Set(static_cast<int32_t>(number));
  } else {
    info.GetReturnValue().Set(number);
  }
}

/// Returns the value to JavaScript. For a failed `Result` it throws there.
template <class T>
[[gnu::always_inline]] inline void respond(const CallInfo& info, T&& outcome) {
  using Type = std::remove_cvref_t<T>;
  if constexpr (kIsResult<Type>) {
    if (!outcome) [[unlikely]]
      return throw_failure(info.GetIsolate(), outcome.error());
    if constexpr (!std::same_as<Type, Result<void>>) respond(info, *std::forward<T>(outcome));
  } else if constexpr (std::same_as<Type, bool> || std::same_as<Type, int32_t>) {
    info.GetReturnValue().Set(outcome);
  } else if constexpr (std::same_as<Type, double>) {
    return_number(info, outcome);
  } else if constexpr (std::same_as<Type, size_t>) {
    info.GetReturnValue().Set(uint64_t{outcome});
  } else if constexpr (std::same_as<Type, v8::Local<v8::Value>>) {
    info.GetReturnValue().Set(outcome);
  } else {
    respond(info, to_js(info.GetIsolate(), std::forward<T>(outcome)));
  }
}

// What cannot fail is not put into a `Result`: copying one stalls the processor for as long as a
// short call takes.
template <auto Operation>
void call_with_arguments(const CallInfo& info, auto... leading) {
  ArgumentsOf<Operation> arguments;
  if (auto loaded = arguments.load(info); !loaded) [[unlikely]] {
    return throw_failure(info.GetIsolate(), loaded.error());
  }
  auto body = [&] {
    if constexpr (std::is_void_v<decltype(arguments.pass_unguarded(Operation, leading...))>) {
      arguments.pass_unguarded(Operation, leading...);
    } else {
      respond(info, arguments.pass_unguarded(Operation, leading...));
    }
  };
  unless_out_of_memory(body, [&] { throw_failure(info.GetIsolate(), out_of_memory()); });
}

template <auto Operation>
void call_function(const CallInfo& info) {
  call_with_arguments<Operation>(info);
}

/// Exports a C++ function. Its signature decides every conversion, and a failed `Result` is thrown.
template <auto Operation>
constexpr Export function(const char* name) {
  return {.name = name, .callback = call_function<Operation>};
}

}  // namespace devir
