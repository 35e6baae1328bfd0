#pragma once

#include <devir/options.h>

#include <string>
#include <vector>

namespace devir {

/// What the arguments of `main` ask for, read as the `devir` executable reads them.
struct CommandLine {
  /// Throws `Error` for a flag that is malformed.
  static CommandLine parse(int argc, char** argv);

  Options options;
  std::vector<std::string> v8_flags;
};

}  // namespace devir
