#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <optional>
#include <thread>

#include "support/descriptor.h"
#include "support/pinned.h"

namespace devir::diagnostics {

/// A thread that acts while the loop's own may be stuck: at intervals, and on SIGINT and SIGTERM.
class Watchdog : Pinned {
 public:
  struct Duties {
    /// How often to call `on_interval`, if at all.
    std::optional<std::chrono::milliseconds> interval;
    std::move_only_function<void()> on_interval;
    /// Afterwards the signal ends the process, unless the program listens for it.
    std::move_only_function<void(int signal)> on_signal;
  };

  explicit Watchdog(Duties duties);
  ~Watchdog();

  /// Gets in front of the signals' present handlers. libuv replaces those whenever the program
  /// starts or stops listening, so it must be called again then. Only for the process's owner.
  void catch_signals();

 private:
  void run();

  Duties duties_;
  Descriptor reader_;
  Descriptor writer_;
  bool catches_signals_ = false;
  std::thread thread_;
};

}  // namespace devir::diagnostics
