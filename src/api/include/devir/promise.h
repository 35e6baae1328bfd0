#pragma once

#include <devir/function.h>

#include <exception>
#include <functional>
#include <memory>
#include <utility>

namespace devir::inline v1 {
namespace detail {

/// The part of `Promise` that does not depend on its type.
class DEVIR_API Settlement {
 public:
  Settlement();

  /// `make` runs on the runtime's thread. What it throws rejects the promise.
  void settle(std::function<Local()> make) const;
  [[nodiscard]] Local instantiate() const;

 private:
  class State;
  std::shared_ptr<State> state_;
};

DEVIR_API void run_on_pool(std::function<void()> job);

}  // namespace detail

/// A promise that a host function returns, and that any thread settles through a copy. It keeps
/// the loop alive until then. It is rejected if its last copy is destroyed first.
template <class T = void>
class Promise {
 public:
  template <class Result>
    requires std::constructible_from<T, Result>
  void resolve(Result&& result) const {
    settlement_.settle([held = std::make_shared<T>(std::forward<Result>(result))] {
      return Local::from(std::move(*held));
    });
  }

  void resolve() const
    requires std::is_void_v<T>
  {
    settlement_.settle([] { return Local(); });
  }

  void reject(std::exception_ptr problem) const {
    settlement_.settle([problem]() -> Local { std::rethrow_exception(problem); });
  }

  void reject(const Error& error) const { reject(std::make_exception_ptr(error)); }

  [[nodiscard]] Local instantiate() const { return settlement_.instantiate(); }

 private:
  detail::Settlement settlement_;
};

template <class T>
struct Converter<Promise<T>> {
  static Local to_js(const Promise<T>& promise) { return promise.instantiate(); }
};

namespace detail {

template <class List>
struct OnPool;

template <class... Parameters>
struct OnPool<ParameterList<Parameters...>> {
  using List = ParameterList<Parameters...>;
  using Loaded = std::tuple<Owned<std::remove_cvref_t<Parameters>>...>;
  static_assert((... && !(std::is_pointer_v<Parameters> || std::is_same_v<Parameters, Local>)),
                "a function on the pool owns its arguments");

  template <class Target>
  static Local start(void* shared_target, Call& call) {
    auto target = *static_cast<std::shared_ptr<Target>*>(shared_target);
    auto loaded = std::make_shared<Loaded>(List::load(call));
    using Result = std::decay_t<decltype(List::apply(*target, *loaded))>;
    const Promise<Result> promise;
    run_on_pool([target, loaded, promise] {
      try {
        if constexpr (std::is_void_v<Result>) {
          List::apply(*target, *loaded);
          promise.resolve();
        } else {
          promise.resolve(List::apply(*target, *loaded));
        }
      } catch (...) {
        promise.reject(std::current_exception());
      }
    });
    return promise.instantiate();
  }
};

}  // namespace detail

/// Makes a function that runs `target` on the worker pool, perhaps several times at once, and
/// returns a promise of its result.
template <detail::Callable Target>
Function async(Target target) {
  using List = detail::ParametersOf<Target>;
  auto shared = std::make_shared<Target>(std::move(target));
  return {std::make_shared<std::shared_ptr<Target>>(std::move(shared)), List::kCount,
          detail::OnPool<List>::template start<Target>};
}

}  // namespace devir::inline v1
