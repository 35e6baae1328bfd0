#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "engine/argument.h"
#include "engine/call.h"
#include "engine/owned_isolate.h"
#include "loop/loop.h"
#include "loop/mailbox.h"
#include "runtime/async_context.h"
#include "runtime/environment.h"
#include "runtime/flags.h"
#include "runtime/foreground_tasks.h"
#include "runtime/observer.h"
#include "runtime/requests.h"
#include "runtime/resource_list.h"
#include "runtime/scheduler.h"
#include "runtime/settings.h"
#include "runtime/shared.h"
#include "support/check.h"

namespace devir {

class MemoryLimit;
class TimeLimit;

enum class StopReason : uint8_t { kExit, kRequested, kTimeLimit, kMemoryLimit };

/// One running JavaScript program: an isolate, its loop, and the one door between them.
/// It belongs to one thread; only `stop` and the mailbox's address work from others.
class Instance : Pinned {
 public:
  /// Makes the instance current. Anything that touches V8, the loop's turns too, needs one.
  class Scope {
   public:
    explicit Scope(Instance& instance)
        : isolate_(instance.isolate()),
          handles_(instance.isolate()),
          context_(instance.context()) {}

   private:
    v8::Isolate::Scope isolate_;
    v8::HandleScope handles_;
    v8::Context::Scope context_;
  };

  static Result<std::unique_ptr<Instance>> create(Shared& shared, Settings settings);

  /// The two halves of `create`. The first, which takes most of the time, goes only by the limits
  /// of memory and by `owns_process`, and those must be the same in the second.
  static Result<std::unique_ptr<Instance>> prepare(Shared& shared, Settings settings);
  Result<void> start(Settings settings);

  ~Instance();

  static Instance& of(v8::Isolate* isolate) {
    void* instance = isolate->GetData(kIsolateSlot);
    check(instance != nullptr, "a module in the snapshot asks nothing of an instance as it loads");
    return *static_cast<Instance*>(instance);
  }

  /// The door. Runs `body`, which may call JavaScript and return a `Result`, then reports what it
  /// threw and drains ticks and promise jobs. Returns false if it failed, or was not run because
  /// the instance is stopping.
  bool enter(auto body) {
    if (is_stopping()) return false;
    const v8::HandleScope handles(isolate());
    const v8::Local<v8::Data> outer_context = open_door();
    const bool succeeded = guard(body);
    close_door(outer_context);
    return succeeded;
  }

  /// The door for a caller that has a handle scope, and catches what JavaScript throws itself.
  void enter_unguarded(auto body) {
    const v8::Local<v8::Data> outer_context = open_door();
    body();
    close_door(outer_context);
  }

  /// Whether JavaScript is running further up the stack.
  [[nodiscard]] bool is_entered() const { return door_depth_ > 0; }

  /// Calls a function of lib/ through the door.
  template <class... Values>
  bool dispatch(const LibraryExport& function, Values&&... values) {
    return enter([&] { return call(isolate(), function, std::forward<Values>(values)...); });
  }

  /// Inside the door: runs `body`, and treats its failure as an uncaught error.
  bool guard(auto body) {
    v8::TryCatch catcher(isolate());
    if constexpr (std::is_void_v<decltype(body())>) {
      body();
    } else if (const auto result = body(); !result) [[unlikely]] {
      throw_failure(isolate(), result.error());
    }
    if (!catcher.HasCaught()) [[likely]]
      return true;
    report_caught(catcher);
    return false;
  }

  /// Turns the loop until the program ends, and returns its exit code.
  int run();

  /// Turns the loop once, and if `may_wait` until something happens. Needs a `Scope`.
  void turn(bool may_wait);

  /// Runs what V8 has posted, such as finalizers, which would not keep the loop alive. Returns
  /// whether there was any. Needs a `Scope`.
  bool run_engine_tasks() { return foreground_tasks_->run_pending(); }

  /// Whether anything may still call JavaScript.
  [[nodiscard]] bool has_work() const;

  /// Ends the program for good, in the middle of JavaScript too. The first exit code counts.
  void stop(int exit_code, StopReason reason = StopReason::kExit);
  [[nodiscard]] bool is_stopping() const {
    return ending_.load(std::memory_order_relaxed) != kRunning;
  }

  // These two have a meaning once the instance is stopping.
  [[nodiscard]] int exit_code() const { return static_cast<int>(ending_); }
  [[nodiscard]] StopReason stop_reason() const { return static_cast<StopReason>(ending_ >> 32); }

  /// A binding's state for this instance, made on first use from `T(Instance&)` or `T()`. It is
  /// destroyed after the resources have closed, while the loop and the isolate still exist.
  template <class T>
  T& state() {
    static const size_t slot = next_slot<Instance>();
    if (slot >= states_.size()) states_.resize(slot + 1);
    if (!states_[slot]) {
      if constexpr (std::constructible_from<T, Instance&>) {
        auto made = std::make_shared<T>(*this);  // May add other states.
        states_[slot] = std::move(made);
      } else {
        states_[slot] = std::make_shared<T>();
      }
    }
    return *static_cast<T*>(states_[slot].get());
  }

  /// Null unless the loop is being diagnosed.
  [[nodiscard]] Observer* observer() const { return observer_; }
  void set_observer(Observer* observer) { observer_ = observer; }

  /// Whether callbacks have to go through `watch_callback` before they are kept.
  [[nodiscard]] bool watches_callbacks() const { return watches_callbacks_; }
  void set_watches_callbacks(bool watches) { watches_callbacks_ = watches; }

  [[nodiscard]] v8::Isolate* isolate() const { return isolate_->get(); }
  [[nodiscard]] v8::Local<v8::Context> context() const { return realm_->context(); }
  [[nodiscard]] Realm& realm() { return *realm_; }
  [[nodiscard]] uv_loop_t& loop() { return loop_->raw(); }
  [[nodiscard]] Mailbox& mailbox() { return *mailbox_; }
  [[nodiscard]] Scheduler& scheduler() { return *scheduler_; }
  [[nodiscard]] Requests& requests() { return *requests_; }
  [[nodiscard]] ResourceList& resources() { return resources_; }
  [[nodiscard]] Shared& shared() { return shared_; }
  [[nodiscard]] Environment& environment() { return settings_.environment; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const ParsedFlags& flags() const { return flags_; }
  [[nodiscard]] const Permissions& permissions() const { return settings_.permissions; }
  [[nodiscard]] Permissions& permissions() { return settings_.permissions; }

 private:
  static constexpr uint32_t kIsolateSlot = 1;
  static constexpr int64_t kRunning = INT64_MIN;

  Instance(Shared& shared, Settings settings, std::unique_ptr<Loop> loop);

  v8::Local<v8::Data> open_door();
  void close_door(v8::Local<v8::Data> outer_context);
  void report_caught(v8::TryCatch& catcher);
  void run_loop();

  Shared& shared_;
  Settings settings_;
  ParsedFlags flags_;
  std::atomic<int64_t> ending_ = kRunning;  ///< The reason above the exit code.
  int door_depth_ = 0;
  Observer* observer_ = nullptr;
  bool watches_callbacks_ = false;

  // The destructor takes these down in an order of its own.
  std::unique_ptr<Loop> loop_;
  std::unique_ptr<Mailbox> mailbox_;
  std::shared_ptr<Mailbox::Address> address_;
  std::unique_ptr<ForegroundTasks> foreground_tasks_;
  std::shared_ptr<MemoryLimit> memory_limit_;
  std::unique_ptr<TimeLimit> time_limit_;
  std::unique_ptr<OwnedIsolate> isolate_;
  std::unique_ptr<Realm> realm_;
  std::unique_ptr<Scheduler> scheduler_;
  std::unique_ptr<Requests> requests_;
  ResourceList resources_;
  std::vector<std::shared_ptr<void>> states_;
};

/// An operation that takes `Instance&` gets the one that called it.
template <>
class Argument<Instance> {
 public:
  static constexpr bool kImplicit = true;
  Result<void> load(v8::Isolate* isolate, v8::Local<v8::Value> /*unused*/) {
    instance_ = &Instance::of(isolate);
    return {};
  }
  Instance& get() { return *instance_; }

 private:
  Instance* instance_ = nullptr;
};

}  // namespace devir
