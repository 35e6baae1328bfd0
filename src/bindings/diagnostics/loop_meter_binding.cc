// The counters behind devir:loop.

#include "engine/function.h"
#include "loop/before_poll.h"
#include "runtime/instance.h"

namespace devir {
namespace {

constexpr double kNanosecondsPerMillisecond = 1e6;

double milliseconds(uint64_t nanoseconds) {
  return static_cast<double>(nanoseconds) / kNanosecondsPerMillisecond;
}

/// Measures how long each turn works, which is how long an event can have to wait: the lag.
class LoopMeter {
 public:
  explicit LoopMeter(Instance& instance)
      : loop_(instance.loop()), before_poll_(loop_, [this] { end_turn(); }) {
    uv_loop_configure(&loop_, UV_METRICS_IDLE_TIME);
    reset();
  }

  void reset() {
    since_ = uv_hrtime();
    idle_before_ = uv_metrics_idle_time(&loop_);
    turns_ = work_in_turns_ = last_turn_ = longest_turn_ = 0;
  }

  auto read() {
    const uint64_t work = total_work();
    return std::tuple(turns_, milliseconds(uv_hrtime() - since_), milliseconds(work),
                      milliseconds(last_turn_),
                      milliseconds(std::max(longest_turn_, work - work_in_turns_)));
  }

 private:
  uint64_t total_work() {
    const uint64_t idle = uv_metrics_idle_time(&loop_) - idle_before_;
    return std::max(uv_hrtime() - since_, idle + work_in_turns_) - idle;
  }

  void end_turn() {
    const uint64_t work = total_work();
    last_turn_ = work - std::exchange(work_in_turns_, work);
    longest_turn_ = std::max(longest_turn_, last_turn_);
    ++turns_;
  }

  uv_loop_t& loop_;
  BeforePoll before_poll_;
  uint64_t since_ = 0;
  uint64_t idle_before_ = 0;
  uint64_t turns_ = 0;
  uint64_t work_in_turns_ = 0;
  uint64_t last_turn_ = 0;
  uint64_t longest_turn_ = 0;
};

auto read_turns(Instance& instance) {
  return instance.state<LoopMeter>().read();
}

void reset_turns(Instance& instance) {
  instance.state<LoopMeter>().reset();
}

auto read_pool(Instance& instance) {
  const WorkPool::Statistics pool = instance.shared().pool.statistics();
  return std::tuple(pool.threads, pool.queued, pool.running, pool.started,
                    milliseconds(pool.total_wait), milliseconds(pool.longest_wait));
}

size_t request_count(Instance& instance) {
  return instance.requests().count();
}

constexpr Export kExports[] = {
    function<read_turns>("readTurns"),
    function<reset_turns>("resetTurns"),
    function<read_pool>("readPool"),
    function<request_count>("requestCount"),
};

}  // namespace

extern constexpr Binding loop_meter_binding{kExports};

}  // namespace devir
