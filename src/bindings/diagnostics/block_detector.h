#pragma once

#include <atomic>
#include <string>

#include "runtime/instance.h"

namespace devir::diagnostics {

/// Reports an entry into JavaScript that lasts too long, with the stack while it still runs.
class BlockDetector : Pinned {
 public:
  /// `interrupt` must call `sample`.
  BlockDetector(Instance& instance, v8::InterruptCallback interrupt)
      : instance_(instance), interrupt_(interrupt) {}

  void set_limit(double milliseconds) { limit_ = static_cast<uint64_t>(milliseconds * 1e6); }

  void on_enter();
  void on_leave();

  /// On another thread: asks for a sample if the entry under way is past the limit.
  void check();

  /// On another thread: asks for a sample if there is an entry under way, however short.
  void demand_sample();

  /// On the loop's thread, with the program on the stack: reports it, if that was asked for.
  void sample();

 private:
  void ask_for_sample(uint64_t entry);
  void report(const std::string& text);

  Instance& instance_;
  v8::InterruptCallback interrupt_;
  uint64_t limit_ = 0;

  // An entry goes by the time at which it began. Zero is none.
  std::atomic<uint64_t> entry_ = 0;
  std::atomic<uint64_t> wanted_ = 0;
  std::atomic<uint64_t> reported_ = 0;
  int empty_samples_ = 0;
};

}  // namespace devir::diagnostics
