#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "support/pinned.h"

namespace devir {

/// What a job spends its time on. No lane but `kFile` may take every thread.
enum class Lane : uint8_t {
  kFile,
  kCompute,  ///< Hashing, key derivation, compression.
  kLookup,   ///< getaddrinfo and the like, which can wait seconds for the network.
};

/// A fair queue in front of libuv's thread pool, shared by every loop in the process.
///
/// Jobs are not libuv requests themselves. A request is a *runner* that takes jobs until none is
/// left, on a loop of the pool's own. So no instance's loop ever waits for a thread in order to
/// close, and a job that is stuck in the kernel cannot hold up a teardown.
class WorkPool : Pinned {
 public:
  using Job = std::move_only_function<void()>;

  struct Statistics {
    size_t threads = 0;
    size_t queued = 0;
    size_t running = 0;
    size_t started = 0;
    /// How long the jobs that have started waited for a thread, in nanoseconds.
    uint64_t total_wait = 0;
    uint64_t longest_wait = 0;
  };

  WorkPool();

  /// Drops the jobs that have not started, and does not wait for those that have.
  ~WorkPool();

  /// Safe on any thread.
  void submit(Lane lane, Job job);

  [[nodiscard]] Statistics statistics() const;

 private:
  class Queue;
  std::shared_ptr<Queue> queue_;
};

}  // namespace devir
