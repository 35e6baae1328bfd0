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
  ForegroundTasks(Instance& instance, std::shared_ptr<Mailbox::Address> address);
  ~ForegroundTasks();

  /// The end that V8 holds. It does nothing once the instance's mailbox is gone.
  [[nodiscard]] std::shared_ptr<v8::TaskRunner> runner() const;

  /// Runs the tasks that are due, and returns whether there were any. For a loop that has ended.
  bool run_pending();

 private:
  class Runner;

  void run(v8::Task& task);
  void run_later(std::unique_ptr<v8::Task> task, double seconds);

  Instance& instance_;
  std::shared_ptr<Runner> runner_;
  std::list<std::unique_ptr<Timer>> delayed_;
};

}  // namespace devir
