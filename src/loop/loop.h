#pragma once

#include <uv.h>

#include <memory>

#include "support/pinned.h"
#include "support/result.h"

namespace devir {

/// Owns a libuv loop. Every handle on it must be destroyed first.
class Loop : Pinned {
 public:
  /// Fails when the process has no descriptors left.
  static Result<std::unique_ptr<Loop>> create();

  /// Turns until the handles that are closing have closed.
  ~Loop();

  /// Turns until nothing keeps the loop alive, or until `stop`.
  void run() { uv_run(&loop_, UV_RUN_DEFAULT); }
  void run_once() { uv_run(&loop_, UV_RUN_ONCE); }
  void stop() { uv_stop(&loop_); }

  [[nodiscard]] bool alive() const { return uv_loop_alive(&loop_) != 0; }
  [[nodiscard]] uv_loop_t& raw() { return loop_; }

 private:
  Loop() = default;

  uv_loop_t loop_{};
  bool initialized_ = false;
};

}  // namespace devir
