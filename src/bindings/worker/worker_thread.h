#pragma once

#include <pthread.h>

#include <condition_variable>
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
  /// What has to be known before the instance can be made.
  struct Size {
    Limits limits;
    size_t stack;

    bool operator==(const Size&) const = default;
  };

  struct Plan {
    Settings settings;
    Membership membership;
    Descriptors descriptors;
    /// The worker's end of the channel on which lib/ talks to it.
    std::unique_ptr<ChannelEnd> control;
  };

  /// Called on the thread, as its last act, with the exit code or with why there is none.
  using OnEnd = std::move_only_function<void(Result<int>)>;

  /// The thread makes its instance at once, and then waits for `assign`.
  static Result<std::unique_ptr<WorkerThread>> start(Shared& shared, Size size);

  /// Once, with settings that have the limits of `size()`.
  void assign(Plan plan, OnEnd on_end);

  [[nodiscard]] const Size& size() const { return size_; }

  /// Stops the instance and waits for the thread.
  ~WorkerThread();

  void stop();

  /// Runs `task` on the thread soon, in the middle of JavaScript if need be, so it must call none.
  /// It is dropped if the instance ends first.
  void interrupt(std::move_only_function<void(Instance&)> task);

  /// How long the loop has existed and how much of that it has waited, in milliseconds.
  std::optional<std::pair<double, double>> loop_times();

 private:
  WorkerThread(Shared& shared, Size size) : shared_(shared), size_(size) {}

  void serve();
  Result<int> run(std::unique_ptr<Instance> prepared, Plan plan);
  void set_instance(Instance* instance);
  void run_interruptions(Instance& instance);

  Shared& shared_;
  const Size size_;
  std::optional<pthread_t> thread_;

  std::mutex mutex_;
  std::condition_variable assigned_or_stopped_;
  std::optional<Plan> plan_;
  OnEnd on_end_;
  Instance* instance_ = nullptr;
  uint64_t started_at_ = 0;
  bool is_stopped_ = false;
  std::vector<std::move_only_function<void(Instance&)>> interruptions_;
};

}  // namespace devir::messaging
