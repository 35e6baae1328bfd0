#pragma once

#include <functional>
#include <utility>

#include "loop/handle.h"
#include "support/pinned.h"

namespace devir {

/// Runs a callback in every turn of the loop, right after it has polled for I/O.
class CheckPhase : Pinned {
 public:
  CheckPhase(uv_loop_t& loop, std::move_only_function<void()> on_turn)
      : on_turn_(std::move(on_turn)) {
    idle_.open(uv_idle_init, loop, this);
    check_.open(uv_check_init, loop, this);
    check_.set_ref(false);
    uv_check_start(check_.get(),
                   [](uv_check_t* check) { owner_of<CheckPhase>(check)->on_turn_(); });
  }

  /// While there is work for the callback, the loop stays alive and polls without sleeping.
  void set_has_work(bool has_work) {
    if (has_work == std::exchange(has_work_, has_work)) return;
    if (has_work) {
      uv_idle_start(idle_.get(), [](uv_idle_t*) {});
    } else {
      uv_idle_stop(idle_.get());
    }
  }

 private:
  std::move_only_function<void()> on_turn_;
  Handle<uv_check_t> check_;
  Handle<uv_idle_t> idle_;
  bool has_work_ = false;
};

}  // namespace devir
