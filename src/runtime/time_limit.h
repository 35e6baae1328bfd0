#pragma once

#include <atomic>

#include "loop/watchdog.h"

namespace devir {

class Instance;

/// Stops an instance that stays inside its door for too long. An entry costs one reading of the
/// clock: the alarm stays set between entries, and moves itself to the latest deadline.
class TimeLimit : Pinned {
 public:
  explicit TimeLimit(Instance& instance);
  ~TimeLimit();

  void begin();
  void end() { deadline_.store(kIdle, std::memory_order_release); }

 private:
  using Time = Watchdog::Clock::time_point;
  static constexpr Time kIdle{};

  std::optional<Time> on_alarm();

  Instance& instance_;
  std::atomic<Time> deadline_ = kIdle;
  std::atomic<bool> has_alarm_ = false;
  Watchdog::Id alarm_ = 0;
};

}  // namespace devir
