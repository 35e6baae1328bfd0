#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "support/pinned.h"

namespace devir {

/// A thread that keeps deadlines for threads that may be too busy to. It starts on first use.
class Watchdog : Pinned {
 public:
  using Clock = std::chrono::steady_clock;
  using Id = uint64_t;

  /// Runs on the watchdog's thread, must be brief, and may return when to run again.
  using Alarm = std::move_only_function<std::optional<Clock::time_point>()>;

  Watchdog();
  ~Watchdog();

  Id set(Clock::time_point when, Alarm alarm);

  /// Once this returns, the alarm is not running and never will.
  void cancel(Id id);

 private:
  class Thread;
  std::unique_ptr<Thread> thread_;
};

}  // namespace devir
