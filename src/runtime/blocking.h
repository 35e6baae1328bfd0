#pragma once

#include "engine/function.h"
#include "runtime/instance.h"

namespace devir {

/// Answers a request whose result is known already, later and as if it had come from the pool.
template <class T>
void settle_later(Instance& instance, Requests::Id id, Result<T> result) {
  instance.scheduler().defer([&instance, id, result = std::move(result)] mutable {
    instance.requests().settle(id, std::move(result));
  });
}

/// Runs `work()` on the pool, and then `done(result)` on the instance's loop. Either is skipped
/// once the instance is gone, and both may be destroyed on any thread, so neither holds a V8
/// handle.
void run_on_pool(Instance& instance, Lane lane, auto work, auto done) {
  auto probe = instance.observer() != nullptr ? instance.observer()->probe_job() : nullptr;
  instance.shared().pool.submit(
      lane, [address = instance.mailbox().address(), probe = std::move(probe),
             work = std::move(work), done = std::move(done)] mutable {
        if (!address->is_open()) return;
        if (probe) probe->on_start();
        auto result = work();
        if (probe) probe->on_finish();
        address->post([done = std::move(done), result = std::move(result)] mutable {
          done(std::move(result));
        });
      });
}

template <auto Operation, Lane kLane, class Owned>
void submit_operation(Instance& instance, Requests::Id id, Owned owned) {
  auto work = [owned = std::move(owned)] mutable {
    auto result = ArgumentsOf<Operation>::pass(owned, Operation);
    return std::pair(std::move(result), std::move(owned));
  };
  auto done = [&instance, id](auto finished) {
    auto finish = [](auto& argument) {
      if constexpr (requires { argument.finish(); }) argument.finish();
    };
    std::apply([&](auto&... each) { (finish(each), ...); }, finished.second);
    instance.requests().settle(id, std::move(finished.first));
  };
  run_on_pool(instance, kLane, std::move(work), std::move(done));
}

template <auto Operation, Lane kLane, auto Shortcut>
Result<v8::Local<v8::Value>> start_operation(const CallInfo& info) {
  Instance& instance = Instance::of(info.GetIsolate());
  ArgumentsOf<Operation> arguments;
  Result<void> loaded = arguments.load(info);
  if (!loaded && loaded.error().is_thrown()) return Failure::thrown();
  const auto [id, returned] = DEVIR_TRY(instance.requests().open(info[arguments.kCount]));
  auto answer = [&](auto result) {
    if (!result) instance.requests().note_origin(id, true);
    settle_later(instance, id, std::move(result));
    return returned;
  };
  if (!loaded) return answer(std::move(loaded));

  if constexpr (!std::is_null_pointer_v<decltype(Shortcut)>) {
    auto verdict = arguments.show_to(Shortcut);
    if constexpr (std::same_as<decltype(verdict), bool>) {
      if (verdict) return answer(arguments.pass_to(Operation));
    } else if (verdict) {
      return answer(std::move(*verdict));
    }
  }

  auto owned = std::move(arguments).own();
  if (!owned) return answer(Result<void>(std::move(owned).error()));
  submit_operation<Operation, kLane>(instance, id, *std::move(owned));
  // Only files fail often for a reason that lies with the caller.
  if constexpr (kLane == Lane::kFile) instance.requests().note_origin(id, false);
  return returned;
}

template <auto Operation, Lane kLane, auto Shortcut>
void call_asynchronously(const CallInfo& info) {
  respond(info, start_operation<Operation, kLane, Shortcut>(info));
}

template <auto Operation>
void call_synchronously(const CallInfo& info) {
  call_function<Operation>(info);
  if (Observer* observer = Instance::of(info.GetIsolate()).observer()) [[unlikely]] {
    observer->on_blocking_call_return();
  }
}

/// Exports an operation that may block in three forms:
///
///   nameSync(...args)         runs it now
///   name(...args)             runs it on the pool and returns a promise
///   name(...args, callback)   runs it on the pool and calls `callback(error, value)`
///
/// `Shortcut` keeps small or cached work off the pool. It sees the operation's arguments on the
/// loop's thread and must not block. It returns either `bool`, whether to run the operation right
/// there, or `std::optional<Result<T>>`, the result if it could get it. The answer still comes
/// later.
template <auto Operation, Lane kLane = Lane::kFile, auto Shortcut = nullptr>
constexpr Export blocking(const char* name) {
  return {.name = name,
          .callback = call_asynchronously<Operation, kLane, Shortcut>,
          .sync_callback = call_synchronously<Operation>};
}

}  // namespace devir
