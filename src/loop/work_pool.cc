#include "loop/work_pool.h"

#include <uv.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include "support/check.h"

namespace devir {
namespace {

/// The number of threads that libuv will start.
size_t thread_count() {
  constexpr long kDefault = 4;
  constexpr long kMost = 1024;
  const char* setting = std::getenv("UV_THREADPOOL_SIZE");
  return std::clamp(setting != nullptr ? std::strtol(setting, nullptr, 10) : kDefault, 1L, kMost);
}

/// Lends libuv's threads. libuv ties every request to a loop, so this has one that runs nothing
/// else. It is never destroyed, as libuv's threads are not.
class Threads {
 public:
  static Threads& get() {
    static auto* const threads = new Threads;
    return *threads;
  }

  static void run(WorkPool::Job job) { get().queue(std::move(job)); }

 private:
  struct Request {
    uv_work_t work{};
    WorkPool::Job job;
  };

  Threads() { check(uv_loop_init(&loop_) == 0, "the pool can open its loop"); }

  void queue(WorkPool::Job job) {
    auto* request = new Request{.job = std::move(job)};
    request->work.data = request;
    auto start = [](uv_work_t* work) {
      std::exchange(static_cast<Request*>(work->data)->job, nullptr)();
    };
    auto free = [](uv_work_t* work, int) { delete static_cast<Request*>(work->data); };

    const std::scoped_lock lock(mutex_);
    uv_queue_work(&loop_, &request->work, start, free);
    // Turning the loop frees finished requests. It costs system calls, so it is done in batches.
    constexpr size_t kBatch = 128;
    if (++queued_ % kBatch == 0) uv_run(&loop_, UV_RUN_NOWAIT);
  }

  std::mutex mutex_;
  uv_loop_t loop_{};
  size_t queued_ = 0;
};

}  // namespace

class WorkPool::Queue : public std::enable_shared_from_this<Queue> {
 public:
  Queue() {
    line(Lane::kFile).most_running = threads_;
    line(Lane::kCompute).most_running = std::max<size_t>(threads_ - 1, 1);
    line(Lane::kLookup).most_running = (threads_ + 1) / 2;
  }

  void submit(Lane lane, Job job) {
    const uint64_t now = uv_hrtime();
    std::unique_lock lock(mutex_);
    line(lane).waiting.push_back({.job = std::move(job), .since = now});
    ++submitted_;
    add_runner_if_needed(lock);
  }

  void clear() {
    for (Line& each : lines_) {
      std::deque<Waiting> dropped;
      const std::scoped_lock lock(mutex_);
      dropped.swap(each.waiting);
    }
  }

  Statistics statistics() {
    const std::scoped_lock lock(mutex_);
    Statistics current = totals_;
    current.threads = threads_;
    for (const Line& each : lines_) {
      current.queued += each.waiting.size();
      current.running += each.running;
    }
    return current;
  }

 private:
  struct Waiting {
    Job job;
    uint64_t since;
  };

  struct Line {
    std::deque<Waiting> waiting;
    size_t running = 0;
    size_t most_running = 0;

    [[nodiscard]] bool can_start() const { return !waiting.empty() && running < most_running; }
  };

  Line& line(Lane lane) { return lines_[std::to_underlying(lane)]; }

  /// Releases `lock`. One runner is woken at a time and wakes the next if there is work left, which
  /// spares the loop's thread all but the first wake-up of a burst.
  void add_runner_if_needed(std::unique_lock<std::mutex>& lock) {
    const bool needed =
        !runner_is_waking_ && runners_ < threads_ && std::ranges::any_of(lines_, &Line::can_start);
    if (needed) {
      runner_is_waking_ = true;
      ++runners_;
    }
    lock.unlock();
    if (needed) Threads::run([queue = shared_from_this()] { queue->run_jobs(); });
  }

  /// The lanes take turns, so that none starves.
  Line* next_line() {
    for (size_t tries = 0; tries < lines_.size(); ++tries) {
      Line& candidate = lines_[turn_++ % lines_.size()];
      if (candidate.can_start()) return &candidate;
    }
    return nullptr;
  }

  void count_start(uint64_t wait) {
    ++totals_.started;
    totals_.total_wait += wait;
    totals_.longest_wait = std::max(totals_.longest_wait, wait);
  }

  /// A program's next job often follows the last at once, and waking a thread takes longer than a
  /// small job does. So one runner stays awake for a moment, and stands in for a waking one.
  Line* await_next_line(std::unique_lock<std::mutex>& lock) {
    Line* next = next_line();
    if (next != nullptr || runner_is_waking_) return next;
    runner_is_waking_ = true;
    const uint64_t seen = submitted_;
    lock.unlock();
    const auto deadline = std::chrono::steady_clock::now() + kLinger;
    while (submitted_ == seen && std::chrono::steady_clock::now() < deadline)
      std::this_thread::yield();
    lock.lock();
    runner_is_waking_ = false;
    return next_line();
  }

  void run_jobs() {
    std::unique_lock lock(mutex_);
    runner_is_waking_ = false;
    while (Line* next = await_next_line(lock)) {
      Job job = std::move(next->waiting.front().job);
      count_start(uv_hrtime() - next->waiting.front().since);
      next->waiting.pop_front();
      ++next->running;
      add_runner_if_needed(lock);
      std::exchange(job, nullptr)();
      lock.lock();
      --next->running;
    }
    --runners_;
  }

  static constexpr std::chrono::microseconds kLinger{80};

  const size_t threads_ = thread_count();
  std::mutex mutex_;
  std::array<Line, 3> lines_;
  Statistics totals_;
  std::atomic<uint64_t> submitted_ = 0;
  size_t turn_ = 0;
  size_t runners_ = 0;
  bool runner_is_waking_ = false;
};

WorkPool::WorkPool() : queue_(std::make_shared<Queue>()) {
  Threads::get();  // Its loop needs descriptors, and by the first job none may be left.
}

WorkPool::~WorkPool() {
  queue_->clear();
}

void WorkPool::submit(Lane lane, Job job) {
  queue_->submit(lane, std::move(job));
}

WorkPool::Statistics WorkPool::statistics() const {
  return queue_->statistics();
}

}  // namespace devir
