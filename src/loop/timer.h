#pragma once

#include <chrono>
#include <functional>

#include "loop/handle.h"
#include "support/pinned.h"

namespace devir {

/// Owns a libuv timer. The callback never runs after destruction. Loop thread only.
class Timer : Pinned {
 public:
  Timer(uv_loop_t& loop, std::move_only_function<void()> on_fire) : on_fire_(std::move(on_fire)) {
    handle_.open(uv_timer_init, loop, this);
  }

  /// Fires once, `delay` after the loop last read its clock.
  void start(std::chrono::milliseconds delay) {
    auto fire = [](uv_timer_t* timer) { owner_of<Timer>(timer)->on_fire_(); };
    uv_timer_start(handle_.get(), fire, delay.count(), 0);
  }

  void stop() { uv_timer_stop(handle_.get()); }
  void set_ref(bool ref) { handle_.set_ref(ref); }

 private:
  std::move_only_function<void()> on_fire_;
  Handle<uv_timer_t> handle_;
};

}  // namespace devir
