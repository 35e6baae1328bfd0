#include "loop/loop.h"

#include "loop/system_error.h"
#include "support/check.h"

namespace devir {

Result<std::unique_ptr<Loop>> Loop::create() {
  std::unique_ptr<Loop> loop(new Loop);
  if (const int status = uv_loop_init(&loop->loop_)) return system_error(status, "uv_loop_init");
  loop->initialized_ = true;
  return loop;
}

Loop::~Loop() {
  if (!initialized_) return;
  // A `stop` that came after the last turn cuts one run short.
  while (alive()) run();
  check(uv_loop_close(&loop_) == 0, "every handle is destroyed before its loop");
}

}  // namespace devir
