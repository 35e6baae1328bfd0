#include "loop/watchdog.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace devir {

class Watchdog::Thread : Pinned {
 public:
  ~Thread() {
    {
      const std::scoped_lock lock(mutex_);
      is_ending_ = true;
    }
    changed_.notify_one();
    if (thread_.joinable()) thread_.join();
  }

  Id set(Clock::time_point when, Alarm alarm) {
    const std::scoped_lock lock(mutex_);
    if (!thread_.joinable()) thread_ = std::thread([this] { run(); });
    entries_.push_back({.id = ++last_id_, .when = when, .alarm = std::move(alarm)});
    // Most alarms are cancelled. The thread sleeps through all that are later than its next look.
    if (when < next_look_) {
      next_look_ = when;
      changed_.notify_one();
    }
    return last_id_;
  }

  void cancel(Id id) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(entries_, [id](const Entry& entry) { return entry.id == id; });
  }

 private:
  struct Entry {
    Id id;
    std::optional<Clock::time_point> when;
    Alarm alarm;
  };

  void run() {
    std::unique_lock lock(mutex_);
    while (!is_ending_) {
      if (const auto now = Clock::now(); now >= next_look_) ring(now);
      // Waiting until the end of time overflows, and would spin with the lock held.
      changed_.wait_until(lock, std::min(next_look_, Clock::now() + std::chrono::hours(1)));
    }
  }

  void ring(Clock::time_point now) {
    next_look_ = Clock::time_point::max();
    for (Entry& entry : entries_) {
      if (entry.when <= now) entry.when = entry.alarm();
      if (entry.when) next_look_ = std::min(next_look_, *entry.when);
    }
    std::erase_if(entries_, [](const Entry& entry) { return !entry.when; });
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Entry> entries_;
  Clock::time_point next_look_ = Clock::time_point::max();
  Id last_id_ = 0;
  bool is_ending_ = false;
  std::thread thread_;
};

Watchdog::Watchdog() : thread_(std::make_unique<Thread>()) {}
Watchdog::~Watchdog() = default;

Watchdog::Id Watchdog::set(Clock::time_point when, Alarm alarm) {
  return thread_->set(when, std::move(alarm));
}

void Watchdog::cancel(Id id) {
  thread_->cancel(id);
}

}  // namespace devir
