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

/// Calls `operation`. Running out of memory is a failure, and never unwinds through V8 or libuv.
template <class Operation, class... Values>
auto invoke_operation(Operation operation, Values&&... values)
    -> AsResult<std::invoke_result_t<Operation, Values...>> {
  try {
    if constexpr (std::is_void_v<std::invoke_result_t<Operation, Values...>>) {
      std::invoke(operation, std::forward<Values>(values)...);
      return {};
    } else {
      return std::invoke(operation, std::forward<Values>(values)...);
    }
  } catch (const std::bad_alloc&) {
    return out_of_memory();
  } catch (const std::length_error&) {
    return out_of_memory();
  }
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

  [[gnu::always_inline]] Result<void> load(const CallInfo& info) {
    Result<void> result;
    int next = 0;
    [[maybe_unused]] auto load_one = [&]<class T>(Argument<T>& argument) {
      result = argument.load(info.GetIsolate(), info[Implicit<T> ? 0 : next++]);
      return result.has_value();
    };
    std::apply([&](auto&... each) { (void)(load_one(each) && ...); }, holders_);
    return result;
  }

  /// Calls `operation(leading..., arguments...)`, which may move from the arguments.
  auto pass_to(auto operation, auto... leading) { return pass(holders_, operation, leading...); }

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

/// Returns the value to JavaScript, or throws the failure there.
template <class T>
void respond(const CallInfo& info, Result<T> result) {
  if (!result) [[unlikely]]
    return throw_failure(info.GetIsolate(), result.error());
  if constexpr (std::same_as<T, bool> || std::same_as<T, int32_t> || std::same_as<T, double>) {
    info.GetReturnValue().Set(*result);
  } else if constexpr (std::same_as<T, size_t>) {
    info.GetReturnValue().Set(uint64_t{*result});
  } else if constexpr (!std::is_void_v<T>) {
    const JsResult value = to_js(info.GetIsolate(), *std::move(result));
    if (!value) [[unlikely]]
      return throw_failure(info.GetIsolate(), value.error());
    info.GetReturnValue().Set(*value);
  }
}

template <auto Operation>
void call_with_arguments(const CallInfo& info, auto... leading) {
  ArgumentsOf<Operation> arguments;
  if (auto loaded = arguments.load(info); !loaded) [[unlikely]] {
    return throw_failure(info.GetIsolate(), loaded.error());
  }
  respond(info, arguments.pass_to(Operation, leading...));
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
