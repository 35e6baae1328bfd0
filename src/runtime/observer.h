#pragma once

#include <v8.h>

#include <cstdint>
#include <memory>
#include <string_view>

#include "support/pinned.h"

namespace devir {

class Instance;

/// What the loop is busy with. `kScript` is all that runs outside a turn, such as the main script.
enum class Phase : uint8_t { kScript, kTimers, kPoll, kCheck };

/// Stands for the line of the program that started something. Zero if it is not known.
using SiteId = uint32_t;

/// Is told of all that an instance's loop does. An instance has one only while it is diagnosed.
class Observer : Pinned {
 public:
  /// Follows one job through the pool. It is used on the pool's thread.
  class JobProbe : Pinned {
   public:
    virtual ~JobProbe() = default;
    virtual void on_start() = 0;
    virtual void on_finish() = 0;
  };

  virtual ~Observer() = default;

  virtual void on_phase(Phase phase) = 0;

  /// The outermost door opens, its callback returns, and the ticks and promise jobs have run.
  virtual void on_enter() = 0;
  virtual void on_callback_return() = 0;
  virtual void on_leave() = 0;

  /// A synchronous call that may have held the thread for long is about to return.
  virtual void on_blocking_call_return() = 0;

  virtual void on_output(int descriptor, std::string_view text) = 0;

  /// The line of the program that the running code works for.
  virtual SiteId current_site() = 0;

  /// For the job that is about to be queued. May be null.
  virtual std::unique_ptr<JobProbe> probe_job() = 0;
};

/// While tasks are watched: the function to keep in place of `callback`, which reports when it
/// runs. `queue` is a `Queue` of lib/internal/loop/tasks.js.
v8::Local<v8::Function> watch_callback(Instance& instance, const char* queue,
                                       v8::Local<v8::Function> callback);

}  // namespace devir
