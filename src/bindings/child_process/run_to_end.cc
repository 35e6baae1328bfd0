#include "bindings/child_process/run_to_end.h"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace devir {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t kReadSize = 64 * 1024;
/// The longest wait, in milliseconds, before asking again whether the run is cancelled.
constexpr double kPatience = 100;

class Run {
 public:
  Run(ByteView input, const RunLimits& limits) : input_(input), limits_(limits) {}

  Result<RunOutcome> perform(const std::string& program, const Command& command,
                             const std::function<bool()>& is_cancelled) {
    outcome_.status = process_.launch(program, command, pipes_);
    if (outcome_.status != 0) return std::move(outcome_);
    outcome_.id = process_.id();
    outcome_.output.resize(pipes_.size());
    sizes_.resize(pipes_.size());
    for (size_t index = 1; index < pipes_.size(); ++index) {
      if (pipes_[index]) outcome_.output[index].emplace();
    }

    while (process_.descriptor() >= 0 || std::ranges::any_of(pipes_, &Descriptor::operator bool)) {
      DEVIR_TRY(take_turn());
      if (is_cancelled()) cut_short(-ECANCELED, SIGKILL);
    }
    for (size_t index = 0; index < sizes_.size(); ++index) {
      if (auto& bytes = outcome_.output[index]) DEVIR_TRY(bytes->resize(sizes_[index]));
    }
    return std::move(outcome_);
  }

 private:
  Result<void> take_turn() {
    std::vector<pollfd> watched;
    for (const Descriptor& pipe : pipes_) {
      const short events = watched.empty() ? POLLOUT : POLLIN;
      watched.push_back({.fd = pipe.get(), .events = events, .revents = 0});
    }
    watched.push_back({.fd = process_.descriptor(), .events = POLLIN, .revents = 0});
    const double wait = std::clamp(std::ceil(time_left()), 0.0, kPatience);
    poll(watched.data(), watched.size(), static_cast<int>(wait));

    for (size_t index = 0; index < pipes_.size(); ++index) {
      if (watched[index].revents == 0 || !pipes_[index]) continue;
      if (index == 0) {
        feed();
      } else {
        DEVIR_TRY(collect(index));
      }
    }
    if (watched.back().revents != 0) {
      const ExitStatus exit = process_.reap();
      outcome_.code = exit.code;
      outcome_.signal = exit.signal;
    } else if (time_left() <= 0) {
      cut_short(-ETIMEDOUT, limits_.kill_signal);
    }
    return {};
  }

  [[nodiscard]] double time_left() const {
    if (limits_.timeout <= 0 || is_cut_short_) return kPatience;
    return limits_.timeout -
           std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
  }

  void feed() {
    if (!input_.empty()) {
      const ssize_t sent =
          send(pipes_[0].get(), input_.data(), input_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
      if (sent < 0 && errno != EAGAIN && errno != EINTR) {
        outcome_.status = -errno;
        input_ = {};
      }
      if (sent > 0) input_ = input_.subspan(sent);
    }
    if (input_.empty()) pipes_[0] = Descriptor();
  }

  Result<void> collect(size_t index) {
    Bytes& bytes = *outcome_.output[index];  // NOLINT(*-optional-access): every pipe has one.
    size_t& size = sizes_[index];
    if (bytes.size() < size + kReadSize) DEVIR_TRY(bytes.resize(size * 2 + kReadSize));
    const ssize_t count = recv(pipes_[index].get(), bytes.data() + size, kReadSize, MSG_DONTWAIT);
    if (count > 0) {
      size += count;
      total_ += count;
      if (static_cast<double>(total_) > limits_.most_output)
        cut_short(-ENOBUFS, limits_.kill_signal);
    } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
      pipes_[index] = Descriptor();
    }
    return {};
  }

  void cut_short(int status, int signal) {
    if (!std::exchange(is_cut_short_, true)) outcome_.status = status;
    if (process_.signal(signal) == -EINVAL) process_.signal(SIGKILL);
    for (Descriptor& pipe : pipes_) pipe = Descriptor();
  }

  ByteView input_;
  RunLimits limits_;
  Clock::time_point start_ = Clock::now();
  Process process_;
  std::vector<Descriptor> pipes_;
  std::vector<size_t> sizes_;
  size_t total_ = 0;
  bool is_cut_short_ = false;
  RunOutcome outcome_;
};

}  // namespace

Result<RunOutcome> run_to_end(const std::string& program, const Command& command, ByteView input,
                              const RunLimits& limits, const std::function<bool()>& is_cancelled) {
  return Run(input, limits).perform(program, command, is_cancelled);
}

}  // namespace devir
