// Lets Ctrl-C reach a REPL whose terminal is in raw mode while JavaScript is busy.

#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <mutex>

#include "engine/function.h"
#include "runtime/instance.h"

namespace devir {
namespace {

using namespace std::chrono_literals;
using Clock = Watchdog::Clock;

constexpr auto kLookInterval = 50ms;
constexpr auto kPatience = 400ms;

/// A signal handler can reach nothing else.
std::atomic<bool> was_pressed = false;

/// Sets whether Ctrl-C raises SIGINT, and returns whether it did.
bool set_signal_keys(bool are_on) {
  termios mode{};
  if (tcgetattr(STDIN_FILENO, &mode) != 0) return false;
  const bool were_on = (mode.c_lflag & ISIG) != 0;
  mode.c_lflag = are_on ? mode.c_lflag | ISIG : mode.c_lflag & ~tcflag_t{ISIG};
  tcsetattr(STDIN_FILENO, TCSANOW, &mode);
  return were_on;
}

/// While it exists, Ctrl-C sets `was_pressed`.
class Trap : Pinned {
 public:
  Trap() {
    struct sigaction action{};
    action.sa_handler = [](int) { was_pressed = true; };
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, &previous_);
    were_keys_on_ = set_signal_keys(true);
  }

  ~Trap() {
    set_signal_keys(were_keys_on_);
    sigaction(SIGINT, &previous_, nullptr);
  }

 private:
  struct sigaction previous_{};
  bool were_keys_on_ = false;
};

/// Sets a trap when the loop has stopped beating, and ends the callback that hangs if it springs.
class HangGuard : Pinned {
 public:
  explicit HangGuard(Instance& instance)
      : isolate_(instance.isolate()),
        watchdog_(instance.shared().watchdog),
        alarm_(watchdog_.set(Clock::now() + kPatience, [this] { return look(); })) {}
  ~HangGuard() { watchdog_.cancel(alarm_); }

  bool beat(bool is_armed) {
    const std::scoped_lock lock(mutex_);
    deadline_ = is_armed ? Clock::now() + kPatience : Clock::time_point::max();
    trap_.reset();
    return std::exchange(has_interrupted_, false);
  }

 private:
  Clock::time_point look() {
    const std::scoped_lock lock(mutex_);
    if (!trap_ && Clock::now() >= deadline_) trap_.emplace();
    if (was_pressed.exchange(false) && trap_) {
      has_interrupted_ = true;
      isolate_->TerminateExecution();
    }
    return Clock::now() + (trap_ ? kLookInterval : kPatience / 2);
  }

  v8::Isolate* isolate_;
  std::mutex mutex_;
  Clock::time_point deadline_ = Clock::time_point::max();
  std::optional<Trap> trap_;
  bool has_interrupted_ = false;
  Watchdog& watchdog_;
  Watchdog::Id alarm_;
};

bool beat(Instance& instance, bool is_armed) {
  return instance.settings().owns_process && instance.state<HangGuard>().beat(is_armed);
}

bool signal_keys(Instance& instance, bool are_on) {
  return instance.settings().owns_process && set_signal_keys(are_on);
}

constexpr Export kExports[] = {
    function<beat>("beat"),
    function<signal_keys>("setSignalKeys"),
};

}  // namespace

extern constexpr Binding interrupt_key_binding{kExports};

}  // namespace devir
