#pragma once

#include <devir/runtime.h>

#include <list>
#include <thread>
#include <unordered_map>

#include "runtime/instance.h"
#include "runtime/output.h"

namespace devir::inline v1::detail {

/// What stands behind a `Runtime`. Values share it, and so find out when the instance has gone.
class Core : public std::enable_shared_from_this<Core>, Pinned {
 public:
  using Handles = std::list<v8::Global<v8::Value>>;

  struct HostClass {
    std::string name;
    v8::Global<v8::FunctionTemplate> shape;
  };

  Core(Shared& shared, Options options);

  static Core& of(v8::Isolate* isolate);

  /// Destroys the instance.
  void close();

  /// Runs `body` inside the door. Throws what that throws, or why the runtime has ended.
  void enter(Action body);

  /// Throws if the runtime has ended, or if this is not its thread.
  void require_running() {
    if (!is_own_thread() || !instance_ || instance_->is_stopping()) [[unlikely]]
      refuse();
  }

  int run();
  int run_main();
  bool run_once();

  /// Returns false if the loop ran out of work first.
  bool turn_until(const std::function<bool()>& is_done);

  [[nodiscard]] bool has_work() const { return posted_ > 0 || instance_->has_work(); }

  // These work on any thread.
  void post(std::function<void()> task);
  void stop(int exit_code);
  void release(Handles::iterator handle, bool is_unanswered_promise);

  Handles::iterator hold(v8::Local<v8::Value> value);

  /// Takes a host's object from the garbage collector, during which its destructor must not run.
  void bury(std::shared_ptr<void> object);
  void sweep() {
    if (!buried_.empty()) [[unlikely]]
      std::exchange(buried_, {});
  }

  [[nodiscard]] bool is_own_thread() const { return thread_ == std::this_thread::get_id(); }
  [[nodiscard]] Instance& instance() const { return *instance_; }
  [[nodiscard]] const std::shared_ptr<Mailbox::Address>& address() const { return address_; }
  [[nodiscard]] std::unordered_map<TypeId, HostClass>& classes() { return classes_; }

 private:
  [[noreturn]] void refuse();
  void connect_output(int fd, std::function<void(std::string_view)> sink);
  void take_fatal_errors();
  void tidy_up();
  void turn(bool may_wait);
  bool run_engine_tasks();

  const std::thread::id thread_ = std::this_thread::get_id();
  std::unique_ptr<Instance> instance_;
  std::shared_ptr<Mailbox::Address> address_;
  Handles handles_;
  std::unordered_map<TypeId, HostClass> classes_;
  std::vector<std::shared_ptr<void>> buried_;

  /// Tasks that `post` has been given and the loop has not run.
  std::atomic<size_t> posted_ = 0;

  /// What a task or a sink threw, until it can reach the host without unwinding through V8.
  std::exception_ptr host_failure_;
  Output* redirected_ = nullptr;
  bool is_turning_ = false;

  /// The error that ended the runtime, if one did.
  std::optional<Error> uncaught_;
};

}  // namespace devir::inline v1::detail
