#pragma once

#include <memory>

#include "engine/engine.h"
#include "engine/image.h"
#include "loop/watchdog.h"
#include "loop/work_pool.h"

namespace devir {

/// Everything that the instances of a process share. It outlives them.
struct Shared {
  std::unique_ptr<Image> image;
  std::unique_ptr<Engine> engine;
  WorkPool pool;
  Watchdog watchdog;
};

}  // namespace devir
