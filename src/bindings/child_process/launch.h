#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "support/descriptor.h"
#include "support/field.h"

namespace devir {

/// How to start a program.
struct Command {
  // What an entry of `stdio` can be besides a descriptor to pass on.
  static constexpr int kIgnore = -1;
  static constexpr int kPipe = -2;
  static constexpr int kChannel = -3;

  std::vector<std::string> arguments;
  std::vector<std::string> environment;
  std::string directory;  ///< Empty for the process's own.
  std::vector<int> stdio;
  std::optional<int> user;
  std::optional<int> group;
  bool is_detached = false;

  static constexpr std::tuple kFields{Field{"args", &Command::arguments},
                                      Field{"envPairs", &Command::environment},
                                      Field{"cwd", &Command::directory},
                                      Field{"stdio", &Command::stdio},
                                      Field{"uid", &Command::user},
                                      Field{"gid", &Command::group},
                                      Field{"detached", &Command::is_detached}};
};

struct ExitStatus {
  int code;
  int signal;  ///< Zero unless a signal ended the process.
};

/// A child process. It is watched through a descriptor, so SIGCHLD stays the host's, and a signal
/// never reaches another process that has been given the same id.
class Process {
 public:
  Process() = default;
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { abandon(); }

  /// Starts `program`, found by the command's own PATH, and returns zero or a libuv status. Either
  /// way `pipes` gets our end of each pipe that was made, at its place in `stdio`.
  int launch(const std::string& program, const Command& command, std::vector<Descriptor>& pipes);

  [[nodiscard]] pid_t id() const { return id_; }

  /// Becomes readable when the process has ended.
  [[nodiscard]] int descriptor() const { return descriptor_.get(); }

  int signal(int number) const;

  /// Waits for the end.
  ExitStatus reap();

  /// Lets the process run on, and sees that it leaves no zombie.
  void abandon();

 private:
  pid_t id_ = 0;
  Descriptor descriptor_;
};

}  // namespace devir
