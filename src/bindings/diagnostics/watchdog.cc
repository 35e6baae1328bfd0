#include "bindings/diagnostics/watchdog.h"

#include <fcntl.h>
#include <poll.h>
#include <uv.h>

#include <array>
#include <csignal>

namespace devir::diagnostics {
namespace {

using Handler = void (*)(int);

struct Message {
  /// Zero asks the thread to end.
  int signal = 0;
  bool is_fatal = false;
};

// Signal handlers belong to the process, and so does what they need.
constexpr std::array kSignals = {SIGINT, SIGTERM};
std::atomic<int> signal_pipe = -1;
std::array<std::atomic<Handler>, NSIG> displaced;

void send(int pipe, Message message) {
  std::ignore = write(pipe, &message, sizeof message);
}

void on_signal(int signal) {
  const int saved_errno = errno;
  const Handler previous = displaced[signal];
  send(signal_pipe, {.signal = signal, .is_fatal = previous == SIG_DFL});
  if (previous != SIG_DFL && previous != SIG_IGN) previous(signal);
  errno = saved_errno;
}

}  // namespace

Watchdog::Watchdog(Duties duties) : duties_(std::move(duties)) {
  std::array<int, 2> ends = {-1, -1};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return;
  reader_ = Descriptor(ends[0]);
  writer_ = Descriptor(ends[1]);
  thread_ = std::thread([this] { run(); });
}

Watchdog::~Watchdog() {
  if (!thread_.joinable()) return;
  for (const int signal : kSignals) {
    struct sigaction current{};
    sigaction(signal, nullptr, &current);
    if (catches_signals_ && current.sa_handler == on_signal) std::signal(signal, displaced[signal]);
  }
  send(writer_.get(), {});
  thread_.join();
}

void Watchdog::catch_signals() {
  if (!thread_.joinable()) return;
  catches_signals_ = true;
  signal_pipe = writer_.get();
  for (const int signal : kSignals) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == on_signal || (action.sa_flags & SA_SIGINFO) != 0) continue;
    displaced[signal] = action.sa_handler;
    action.sa_handler = on_signal;
    action.sa_flags |= SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

void Watchdog::run() {
  const int timeout = duties_.interval ? static_cast<int>(duties_.interval->count()) : -1;
  for (;;) {
    pollfd waiting{.fd = reader_.get(), .events = POLLIN};
    const int ready = poll(&waiting, 1, timeout);
    if (ready == 0) duties_.on_interval();
    Message message;
    if (ready <= 0 || read(reader_.get(), &message, sizeof message) != sizeof message) continue;
    if (message.signal == 0) return;

    // A second signal then ends the process at once.
    if (message.is_fatal) std::signal(message.signal, SIG_DFL);
    duties_.on_signal(message.signal);
    if (message.is_fatal) {
      uv_tty_reset_mode();
      raise(message.signal);
    }
  }
}

}  // namespace devir::diagnostics
