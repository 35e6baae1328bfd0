#pragma once

#include <v8.h>

#include <cstdint>
#include <functional>
#include <vector>

#include "loop/check_phase.h"
#include "loop/timer.h"

namespace devir {

class Instance;

/// The C++ half of ticks, timers and immediates. lib/internal/loop/ keeps the queues and writes
/// what it needs of the loop into shared memory, so that scheduling a callback costs no native
/// call.
class Scheduler : Pinned {
 public:
  using Task = std::move_only_function<void()>;

  explicit Scheduler(Instance& instance);

  /// Finds the shared memory, once the context is restored.
  void connect();

  /// Runs ticks and promise jobs until none is left, and reports unhandled rejections.
  void drain();

  /// Sets the loop up for what JavaScript has scheduled.
  void sync();

  /// Runs `task` from the loop, as late as I/O would complete that started now: after the
  /// immediates that are already queued.
  void defer(Task task);

  /// Whole milliseconds on the clock that timers go by, as the loop last read it.
  [[nodiscard]] double now() const;

  /// If nothing but timers keeps the loop alive, moves the clocks on to the first of them.
  void skip_idle_time();

 private:
  /// Mirrors lib/internal/loop/state.js.
  struct State {
    double has_ticks;
    double immediates;
    double referenced_immediates;
    double referenced_timers;
    double next_timer;  ///< By the loop's clock; infinite if there is none.
  };

  void on_check();
  void on_timer();

  Instance& instance_;
  State* state_ = nullptr;
  CheckPhase check_phase_;
  Timer timer_;
  double timer_due_;
  bool timer_is_referenced_ = true;
  std::vector<Task> deferred_;
  std::vector<Task> due_;
};

}  // namespace devir
