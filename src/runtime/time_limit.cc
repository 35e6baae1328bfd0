#include "runtime/time_limit.h"

#include "runtime/instance.h"

namespace devir {

TimeLimit::TimeLimit(Instance& instance) : instance_(instance) {}

TimeLimit::~TimeLimit() {
  instance_.shared().watchdog.cancel(alarm_);
}

void TimeLimit::begin() {
  const Time now = Watchdog::Clock::now();
  const Time deadline = now + std::min(instance_.settings().limits.time, Time::max() - now);
  deadline_ = deadline;
  if (has_alarm_ || has_alarm_.exchange(true)) return;
  alarm_ = instance_.shared().watchdog.set(deadline, [this] { return on_alarm(); });
}

std::optional<TimeLimit::Time> TimeLimit::on_alarm() {
  // Given up before the look, so that an entry that the look misses sets a new alarm.
  has_alarm_ = false;
  const Time deadline = deadline_;
  if (deadline == kIdle || has_alarm_.exchange(true)) return std::nullopt;
  if (deadline > Watchdog::Clock::now()) return deadline;
  instance_.stop(1, StopReason::kTimeLimit);
  return std::nullopt;
}

}  // namespace devir
