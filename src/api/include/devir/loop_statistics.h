#pragma once

#include <chrono>
#include <cstdint>

namespace devir::inline v1 {

struct LoopStatistics {
  using Duration = std::chrono::duration<double, std::milli>;

  uint64_t turns;

  /// The share of the time, from 0 to 1, in which the loop worked rather than waited.
  double utilization;

  /// How long a turn worked, which is how long an event could have had to wait.
  struct {
    Duration last, mean, max;
  } lag;

  struct {
    uint64_t ticks, immediates, timers, requests;
  } queues;

  /// The worker pool, which all runtimes share, since it started.
  struct {
    uint64_t threads, queued, running, started;
    Duration mean_wait, max_wait;
  } pool;
};

}  // namespace devir::inline v1
