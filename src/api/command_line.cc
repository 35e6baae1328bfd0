#include <devir/command_line.h>
#include <uv.h>

#include "api/throwing.h"
#include "runtime/flags.h"

namespace devir {

CommandLine CommandLine::parse(int argc, char** argv) {
  argv = uv_setup_args(argc, argv);  // Frees the original for `process.title`.
  const std::vector<std::string> words(argv + 1, argv + argc);
  ParsedFlags flags = value_or_throw(parse_flags(words));

  const auto flags_end = words.begin() + static_cast<ptrdiff_t>(flags.word_count);
  const bool has_separator = flags_end != words.end() && *flags_end == "--";
  return {.options = {.arguments = {flags_end + (has_separator ? 1 : 0), words.end()},
                      .flags = {words.begin(), flags_end},
                      .argv0 = argv[0],
                      .owns_process = true},
          .v8_flags = std::move(flags.v8_flags)};
}

}  // namespace devir
