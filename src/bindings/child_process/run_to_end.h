#pragma once

#include <csignal>
#include <functional>
#include <limits>

#include "bindings/child_process/launch.h"
#include "support/bytes.h"

namespace devir {

struct RunLimits {
  double timeout = 0;  ///< In milliseconds; zero for none.
  double most_output = std::numeric_limits<double>::infinity();
  int kill_signal = SIGTERM;

  static constexpr std::tuple kFields{Field{"timeout", &RunLimits::timeout},
                                      Field{"maxBuffer", &RunLimits::most_output},
                                      Field{"killSignal", &RunLimits::kill_signal}};
};

struct RunOutcome {
  int status = 0;  ///< Of libuv: why the run failed or was cut short.
  pid_t id = 0;    ///< Zero if nothing was started.
  int code = 0;
  int signal = 0;
  std::vector<std::optional<Bytes>> output;

  static constexpr std::tuple kFields{
      Field{"status", &RunOutcome::status}, Field{"pid", &RunOutcome::id},
      Field{"code", &RunOutcome::code}, Field{"signal", &RunOutcome::signal},
      Field{"output", &RunOutcome::output}};
};

/// Runs a program, feeds it `input` and collects what it writes to its other pipes. The program is
/// killed as soon as `is_cancelled` says so.
Result<RunOutcome> run_to_end(const std::string& program, const Command& command, ByteView input,
                              const RunLimits& limits, const std::function<bool()>& is_cancelled);

}  // namespace devir
