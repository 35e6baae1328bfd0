#pragma once

#include <string>
#include <vector>

#include "runtime/permissions.h"

namespace devir {

/// How an instance is set up.
struct Settings {
  /// `process.argv` after the executable.
  std::vector<std::string> arguments;

  /// `process.execArgv`: command-line flags, as `parse_flags` reads them.
  std::vector<std::string> flags;

  /// The name that the process was started with.
  std::string argv0 = "devir";

  /// Whether the instance may change what the whole process shares: the working directory, the
  /// environment and signal handlers. Any other instance has its own copy of the first two.
  bool owns_process = false;

  Permissions permissions;
};

}  // namespace devir
