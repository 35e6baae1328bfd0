#include <devir/devir.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "cli/memory.h"

namespace {

/// Node's exit code for a command line that it cannot use.
constexpr int kInvalidArgument = 9;

void suggest_flag(std::string_view message) {
  constexpr std::string_view kUnknown = "bad option: ";
  if (!message.starts_with(kUnknown)) return;
  if (const auto flag = devir::CommandLine::closest_flag(message.substr(kUnknown.size()))) {
    std::fprintf(stderr, "Did you mean %s?\n", flag->c_str());
  }
}

}  // namespace

int main(int argc, char** argv) {
  // A closed pipe or a file over its size limit is an error of the write, and ends nothing.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  devir::cli::tune_process_memory();
  const std::string name = argc > 0 ? argv[0] : "devir";
  try {
    devir::CommandLine command_line = devir::CommandLine::parse(argc, argv);
    devir::Platform platform(command_line.v8_flags);
    devir::Runtime runtime(platform, std::move(command_line.options));
    // The kernel frees everything much sooner than a teardown would.
    std::quick_exit(runtime.run_main());
  } catch (const devir::Error& error) {
    std::fprintf(stderr, "%s: %s\n", name.c_str(), error.what());
    suggest_flag(error.what());
    return error.code() == "ERR_BAD_OPTION" ? kInvalidArgument : EXIT_FAILURE;
  }
}
