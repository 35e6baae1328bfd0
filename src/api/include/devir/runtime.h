#pragma once

#include <devir/loop_statistics.h>
#include <devir/module.h>
#include <devir/options.h>
#include <devir/platform.h>
#include <devir/promise.h>

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

namespace devir::inline v1 {
namespace detail {
class Core;
}

/// One JavaScript program with its own heap and event loop. It belongs to the thread that made
/// it; only `post` and `stop` work from others.
class DEVIR_API Runtime {
 public:
  explicit Runtime(Platform& platform, Options options = {});
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  ~Runtime();

  /// Makes `value`, which may be a function or a lambda, a global.
  template <class T>
  void define(std::string_view name, T&& value) {
    enter([&] { global_local().set(name, detail::named(name, std::forward<T>(value))); });
  }

  /// Also names the function's parameters, for the errors about wrong arguments.
  template <detail::HostFunction T>
  void define(std::string_view name, T function, std::vector<std::string> parameters) {
    define(name, Function(std::move(function), std::move(parameters)));
  }

  template <class T>
  void define(const Class<T>& type) {
    define(type.name(), type);
  }

  /// Lets scripts import and require `module` as `specifier`, such as "host:audio".
  void define_module(std::string_view specifier, const Module& module);

  /// Runs a script and returns its last value. `name` stands for its file in stack traces.
  template <class T = Value>
  auto eval(std::string_view source, std::string_view name = "[eval]") {
    return detail::converting<T>([this](detail::Action body) { enter(body); },
                                 [&] { return evaluate(source, name); });
  }

  /// Starts a file as the main module, with leave to read it. `run` then finishes it.
  void run_file(std::string_view path);

  /// Imports a module, turning the loop until it has loaded, and returns its exports. A specifier
  /// that is a path comes with leave to read that file.
  Value import(std::string_view specifier);

  [[nodiscard]] Value global();

  /// Turns the loop until nothing is left to do, emits 'beforeExit' and 'exit', and returns the
  /// exit code. The runtime can still be used afterwards.
  int run();

  /// Runs what is due, without waiting. Returns whether anything is left to do.
  bool run_once();

  /// For a host with its own loop: `run_once` is due when this descriptor is readable, or when
  /// `timeout` has passed.
  [[nodiscard]] int descriptor() const;

  /// Empty if only the descriptor needs watching. Any other use of the runtime may change it.
  [[nodiscard]] std::optional<std::chrono::milliseconds> timeout() const;

  /// What the loop is doing, as `stats()` of devir:loop tells a script. The first call starts
  /// the count of turns.
  [[nodiscard]] LoopStatistics loop_statistics();

  /// Keeps `run` waiting, as for a `post`, until the last copy is released on any thread.
  [[nodiscard]] std::shared_ptr<void> keep_alive();

  /// Has the loop run `task`. What that throws comes out of the call that turned the loop.
  void post(std::function<void()> task);

  /// Ends the runtime for good, in the middle of JavaScript too. `run` returns `exit_code`.
  void stop(int exit_code = 0);

  /// Starts what the options' flags and arguments name, as the `devir` executable does, and runs.
  int run_main();

  /// Runs `body` inside the runtime, where it may use `Local`s.
  void enter(detail::Action body);

 private:
  static Local global_local();
  Local evaluate(std::string_view source, std::string_view name);

  std::shared_ptr<detail::Core> core_;
};

}  // namespace devir::inline v1
