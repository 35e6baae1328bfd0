#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace devir::inline v1 {

/// What a runtime may reach outside itself. By default that is nothing. In each list "*" stands
/// for everything.
struct Grants {
  /// Files, and folders with all that is below them.
  std::vector<std::string> read{};
  std::vector<std::string> write{};

  /// Names and addresses to look up, connect to or listen on.
  std::vector<std::string> hosts{};

  /// The host's environment variables that the runtime gets a copy of.
  std::vector<std::string> environment{};

  /// A child process is not confined, so this grants in effect everything.
  bool child_processes = false;

  /// Each worker has the runtime's grants, and limits of the same size.
  bool workers = false;

  static Grants all() { return {{"*"}, {"*"}, {"*"}, {"*"}, true, true}; }
};

/// How a runtime is set up.
struct Options {
  /// For each entry into JavaScript, with the promise jobs that follow it. Zero is no limit.
  std::chrono::nanoseconds time_limit{0};

  /// Bytes of heap and ArrayBuffers together. Zero leaves only V8's own limit on the heap.
  size_t memory_limit = 0;

  Grants permissions{};

  /// `process.argv` after the executable.
  std::vector<std::string> arguments{};

  /// Added to the variables that `permissions` lets through.
  std::map<std::string, std::string> environment{};

  /// The working directory at the start; the host's if empty.
  std::string directory{};

  /// If set, these get the runtime's output in place of the host's descriptors.
  std::function<void(std::string_view)> on_stdout{};
  std::function<void(std::string_view)> on_stderr{};

  /// A folder in which to keep compiled modules between runs; none if empty.
  std::string code_cache{};

  /// Command-line flags, such as "--no-warnings".
  std::vector<std::string> flags{};

  /// `process.argv0`.
  std::string argv0 = "devir";

  /// Makes the runtime the process's one program, as in the `devir` executable. It has every
  /// permission, the signals, the working directory and the environment, and prints its own errors.
  bool owns_process = false;
};

}  // namespace devir::inline v1
