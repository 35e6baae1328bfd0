#pragma once

#include <v8-platform.h>

#include <list>
#include <memory>

#include "loop/mailbox.h"
#include "loop/timer.h"

namespace devir {

class Instance;

/// Runs the tasks that V8 posts for an isolate's own thread on the instance's loop. They wake the
/// loop but do not keep it alive.
class ForegroundTasks : Pinned {
 public:
  explicit ForegroundTasks(Instance& instance) : instance_(instance) {}

  /// The end that V8 holds. It does nothing once the instance's mailbox is gone.
  std::shared_ptr<v8::TaskRunner> make_runner(std::shared_ptr<Mailbox::Address> address);

 private:
  class Runner;

  void run(v8::Task& task);
  void run_later(std::unique_ptr<v8::Task> task, double seconds);

  Instance& instance_;
  std::list<std::unique_ptr<Timer>> delayed_;
};

}  // namespace devir
