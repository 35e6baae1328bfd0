#pragma once

#include <string>
#include <vector>

namespace devir {

/// How a runtime is set up.
struct Options {
  /// `process.argv` after the executable.
  std::vector<std::string> arguments;

  /// Command-line flags, such as "--no-warnings".
  std::vector<std::string> flags;

  /// `process.argv0`.
  std::string argv0 = "devir";

  /// Gives the runtime the process's signals, working directory and environment.
  bool owns_process = false;
};

}  // namespace devir
