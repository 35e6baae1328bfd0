#pragma once

#include <devir/export.h>
#include <devir/options.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace devir::inline v1 {

/// What the arguments of `main` ask for, read as the `devir` executable reads them.
struct DEVIR_API CommandLine {
  /// Also loads the files of `--env-file` and reads NODE_OPTIONS. Throws `Error` for a flag that
  /// is malformed.
  static CommandLine parse(int argc, char** argv);

  /// The flag that was probably meant by one that nothing knows.
  static std::optional<std::string> closest_flag(std::string_view mistyped);

  Options options;
  std::vector<std::string> v8_flags;
};

}  // namespace devir::inline v1
