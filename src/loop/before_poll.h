#pragma once

#include <functional>
#include <utility>

#include "loop/handle.h"
#include "support/pinned.h"

namespace devir {

/// Runs a callback in every turn, just before the loop polls. It does not keep the loop alive.
class BeforePoll : Pinned {
 public:
  BeforePoll(uv_loop_t& loop, std::move_only_function<void()> on_turn)
      : on_turn_(std::move(on_turn)) {
    handle_.open(uv_prepare_init, loop, this);
    handle_.set_ref(false);
    uv_prepare_start(handle_.get(),
                     [](uv_prepare_t* handle) { owner_of<BeforePoll>(handle)->on_turn_(); });
  }

 private:
  std::move_only_function<void()> on_turn_;
  Handle<uv_prepare_t> handle_;
};

}  // namespace devir
