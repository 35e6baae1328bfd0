#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <string>
#include <vector>

#include "runtime/observer.h"

namespace devir::diagnostics {

/// The queues come first, in the order of lib/internal/diagnostics/origins.js.
enum class Kind : uint8_t {
  kTick,
  kMicrotask,
  kPromise,
  kTimer,
  kImmediate,
  kRequest,
  kEvent,
  kLast = kEvent,  ///< The last that JavaScript may name.
  kScript,
  kPhase,
  kDrain,
  kJob,
  kOutput,
};

/// A stretch of time on one thread. Times are milliseconds since the trace began.
struct Span {
  Kind kind = Kind::kScript;
  /// Whether a built-in module scheduled it for its own ends.
  bool is_internal = false;
  /// Zero for the loop, and from one for the pool's threads.
  uint16_t thread = 0;
  uint32_t id = 0;
  /// The span during which this one became able to run.
  uint32_t cause = 0;
  /// What ties a job to its callback. For a phase, the turn; for output, the descriptor.
  uint32_t number = 0;
  SiteId site = 0;
  double scheduled = -1;
  double ready = -1;
  double start = 0;
  double end = 0;
  std::string name;
};

/// The latest spans of one instance, in bounded memory. Any thread may use it.
class Trace {
 public:
  static constexpr size_t kMostBytes = size_t{48} << 20;

  struct Contents {
    std::vector<Span> spans;  ///< By start, and an outer span before those inside it.
    size_t dropped = 0;
  };

  [[nodiscard]] double now() const;

  /// Ends the phase that is under way and begins the next.
  void begin_phase(std::string name, uint32_t turn);

  /// Begins a span on the loop's thread, inside those that are open, and returns its id.
  uint32_t begin(Span span);

  /// Ends the span with this id, if it is open, and any inside it.
  void end(uint32_t id);

  /// Ends the run of ticks or promise jobs that has just been drained, if there is one.
  void end_drain();

  /// Adds a span that is over.
  void add(Span span);

  /// The innermost open span that is a callback, or else the one that ended last.
  [[nodiscard]] uint32_t running() const;

  /// A number from one for the calling thread of the pool.
  uint16_t thread_number();

  /// Open spans are in it as if they ended now.
  [[nodiscard]] Contents contents() const;

 private:
  void open(Span span, double time);
  void close_innermost(double time);
  void close_drain();
  void keep(Span span);

  const uint64_t origin_ = clock();
  static uint64_t clock();

  mutable std::mutex mutex_;
  std::deque<Span> closed_;
  std::vector<Span> open_;
  std::vector<pthread_t> threads_;
  size_t bytes_ = 0;
  size_t dropped_ = 0;
  uint32_t last_id_ = 0;
  uint32_t last_callback_ = 0;
  double last_end_ = 0;
};

}  // namespace devir::diagnostics
