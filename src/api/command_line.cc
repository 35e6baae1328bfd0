#include <devir/command_line.h>
#include <uv.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <print>

#include "api/throwing.h"
#include "runtime/node_options.h"
#include "support/dotenv.h"
#include "support/read_file.h"
#include "support/spelling.h"

namespace devir::inline v1 {
namespace {

struct Conflict {
  std::string_view one;
  std::string_view other;
};

constexpr Conflict kConflicts[] = {
    {"--check", "--eval"},       {"--watch", "--check"},
    {"--watch", "--eval"},       {"--watch", "--interactive"},
    {"--test", "--check"},       {"--test", "--eval"},
    {"--test", "--interactive"}, {"--tls-min-v1.3", "--tls-max-v1.2"},
};

/// Scripts written for older Nodes pass these.
constexpr std::string_view kAlwaysOn[] = {
    "--experimental-abortcontroller",
    "--experimental-detect-module",
    "--experimental-fetch",
    "--experimental-global-customevent",
    "--experimental-global-webcrypto",
    "--experimental-json-modules",
    "--experimental-modules",
    "--experimental-repl-await",
    "--experimental-report",
    "--experimental-top-level-await",
    "--experimental-transform-types",
    "--experimental-wasm-modules",
    "--experimental-worker",
};

Result<void> check_flags(const ParsedFlags& flags) {
  for (const auto& [name, value] : flags.values) {
    if (value == "false" && std::ranges::contains(kAlwaysOn, name)) {
      return error("ERR_BAD_OPTION", name + " cannot be turned off in devir");
    }
  }
  for (const auto& [one, other] : kConflicts) {
    if (flags.find(one) != nullptr && flags.find(other) != nullptr) {
      return error("ERR_BAD_OPTION",
                   std::format("either {} or {} can be used, not both", one, other));
    }
  }
  constexpr std::string_view kModes[] = {"throw", "strict", "warn", "warn-with-error-code", "none"};
  const std::string* mode = flags.find("--unhandled-rejections");
  if (mode != nullptr && !std::ranges::contains(kModes, *mode)) {
    return error("ERR_BAD_OPTION", "invalid value for --unhandled-rejections");
  }
  const std::string* proto = flags.find("--disable-proto");
  if (proto != nullptr && *proto != "delete" && *proto != "throw") {
    return error("ERR_BAD_OPTION", "invalid mode passed to --disable-proto");
  }
  return {};
}

/// V8's flag for a heap that takes this share of the memory that the process may use.
Result<std::string> heap_limit_flag(std::string_view percentage) {
  double share = 0;
  const char* end = std::to_address(percentage.end());
  if (std::from_chars(std::to_address(percentage.begin()), end, share).ptr != end ||
      std::isnan(share) || share <= 0 || share > 100) {
    return error("ERR_BAD_OPTION",
                 std::format("--max-old-space-size-percentage must be greater than 0 and up to "
                             "100. Got: {}",
                             percentage));
  }
  uint64_t bytes = uv_get_total_memory();
  if (const uint64_t limit = uv_get_constrained_memory()) bytes = std::min(bytes, limit);
  const auto megabytes = static_cast<uint64_t>(static_cast<double>(bytes >> 20) * share / 100);
  return std::format("--max-old-space-size={}", std::max<uint64_t>(megabytes, 1));
}

/// A later file wins over an earlier one, and the real environment over both.
Result<void> load_env_files(const ParsedFlags& flags) {
  std::map<std::string, std::string> variables;
  for (const auto& [name, path] : flags.values) {
    if (!name.starts_with("--env-file")) continue;
    if (const auto content = read_whole_file(path.c_str())) {
      auto later = parse_dotenv(as_text(content->view()));
      later.merge(variables);
      variables = std::move(later);
    } else if (content.error() != ENOENT) {
      return error("ERR_BAD_OPTION", std::format("{}: {}", path, uv_strerror(-content.error())));
    } else if (name == "--env-file") {
      return error("ERR_BAD_OPTION", path + ": not found");
    } else {
      std::println(stderr, "{} not found. Continuing without it.", path);
    }
  }
  for (const auto& [name, value] : variables) {
    ::setenv(name.c_str(), value.c_str(), 0);  // NOLINT(concurrency-mt-unsafe): no threads yet.
  }
  return {};
}

Result<ParsedFlags> read_flags(const std::vector<std::string>& words) {
  const ParsedFlags own = DEVIR_TRY(parse_flags(words));
  // A watcher leaves the files to each run, which has to see them as they are by then.
  const bool is_watcher = own.find("--watch") != nullptr || own.find("--watch-path") != nullptr;
  if (!is_watcher) DEVIR_TRY(load_env_files(own));
  ParsedFlags flags = DEVIR_TRY(parse_flags_after_node_options(words));
  DEVIR_TRY(check_flags(flags));
  if (const std::string* percentage = flags.find("--max-old-space-size-percentage")) {
    flags.v8_flags.push_back(DEVIR_TRY(heap_limit_flag(*percentage)));
  }
  if (flags.find("--v8-options") != nullptr) flags.v8_flags.emplace_back("--help");
  return flags;
}

}  // namespace

CommandLine CommandLine::parse(int argc, char** argv) {
  argv = uv_setup_args(argc, argv);  // Frees the original for `process.title`.
  const std::vector<std::string> words(argv + 1, argv + argc);
  ParsedFlags flags = value_or_throw(read_flags(words));

  const auto flags_end = words.begin() + static_cast<ptrdiff_t>(flags.word_count);
  const bool has_separator = flags_end != words.end() && *flags_end == "--";
  return {.options = {.arguments = {flags_end + (has_separator ? 1 : 0), words.end()},
                      .flags = {words.begin(), flags_end},
                      .argv0 = argv[0],
                      .owns_process = true},
          .v8_flags = std::move(flags.v8_flags)};
}

std::optional<std::string> CommandLine::closest_flag(std::string_view mistyped) {
  std::vector<std::string> names;
  for (const Flag& flag : all_flags()) {
    names.emplace_back(flag.name);
    if (flag.takes == Flag::Takes::kNothing) names.push_back("--no" + names.back().substr(1));
  }
  return closest_spelling(mistyped.substr(0, mistyped.find('=')), names);
}

}  // namespace devir::inline v1
