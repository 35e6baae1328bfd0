#pragma once

#include <pthread.h>

#include <functional>
#include <memory>
#include <mutex>

#include "bindings/worker/family.h"
#include "runtime/descriptors.h"
#include "runtime/instance.h"

namespace devir::messaging {

/// A thread that makes an instance, runs it to its end and destroys it.
class WorkerThread : Pinned {
 public:
  struct Plan {
    Settings settings;
    size_t stack_size;
    Membership membership;
    Descriptors descriptors;
    /// The worker's end of the channel on which lib/ talks to it.
    std::unique_ptr<ChannelEnd> control;
  };

  /// Called on the thread, as its last act, with the exit code or with why there is none.
  using OnEnd = std::move_only_function<void(Result<int>)>;

  static Result<std::unique_ptr<WorkerThread>> start(Shared& shared, Plan plan, OnEnd on_end);

  /// Stops the instance and waits for the thread.
  ~WorkerThread();

  void stop();

  /// Runs `task` on the thread soon, in the middle of JavaScript if need be, so it must call none.
  /// It is dropped if the instance ends first.
  void interrupt(std::move_only_function<void(Instance&)> task);

  /// How long the loop has existed and how much of that it has waited, in milliseconds.
  std::optional<std::pair<double, double>> loop_times();

 private:
  WorkerThread(Shared& shared, Plan plan, OnEnd on_end)
      : shared_(shared), plan_(std::move(plan)), on_end_(std::move(on_end)) {}

  Result<int> run();
  void set_instance(Instance* instance);
  void run_interruptions(Instance& instance);

  Shared& shared_;
  Plan plan_;
  OnEnd on_end_;
  std::optional<pthread_t> thread_;

  std::mutex mutex_;
  Instance* instance_ = nullptr;
  uint64_t started_at_ = 0;
  bool is_stopped_ = false;
  std::vector<std::move_only_function<void(Instance&)>> interruptions_;
};

}  // namespace devir::messaging
