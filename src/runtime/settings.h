#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "runtime/environment.h"
#include "runtime/permissions.h"

namespace devir {

/// What an instance may use up. Zero is no limit, or for a generation of the heap V8's default.
struct Limits {
  /// For each pass through the door, with the ticks and promise jobs that follow it.
  std::chrono::nanoseconds time{0};

  /// Bytes of heap and ArrayBuffers together.
  size_t memory = 0;

  size_t old_generation = 0;
  size_t young_generation = 0;

  bool operator==(const Limits&) const = default;
};

/// How an instance is set up.
struct Settings {
  /// `process.argv` after the executable.
  std::vector<std::string> arguments;

  /// `process.execArgv`: command-line flags, as `parse_flags` reads them.
  std::vector<std::string> flags;

  /// The name that the process was started with.
  std::string argv0 = "devir";

  /// Whether the instance may change what the whole process shares, such as signal handlers.
  bool owns_process = false;

  Environment environment;
  Permissions permissions;
  Limits limits;
};

}  // namespace devir
