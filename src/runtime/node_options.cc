#include "runtime/node_options.h"

#include <algorithm>
#include <cstdlib>

namespace devir {
namespace {

/// These say what to run, which a variable that every child inherits must not.
constexpr std::string_view kCommandLineOnly[] = {
    "--check", "--completion", "--completion-bash", "--env-file", "--env-file-if-exists",
    "--eval",  "--help",       "--interactive",     "--print",    "--run",
    "--test",  "--v8-options", "--version",
};

Failure not_allowed(const std::string& word) {
  return error("ERR_BAD_OPTION", word + " is not allowed in NODE_OPTIONS");
}

}  // namespace

Result<std::vector<std::string>> split_node_options(std::string_view text) {
  std::vector<std::string> words;
  bool is_quoted = false;
  bool is_in_word = false;
  for (size_t index = 0; index < text.size(); ++index) {
    if (text[index] == '"') {
      is_quoted = !is_quoted;
    } else if (text[index] == ' ' && !is_quoted) {
      is_in_word = false;
    } else {
      if (text[index] == '\\' && is_quoted && index + 1 < text.size()) ++index;
      if (!std::exchange(is_in_word, true)) words.emplace_back();
      words.back() += text[index];
    }
  }
  if (is_quoted) {
    return error("ERR_BAD_OPTION", "invalid value for NODE_OPTIONS (unterminated string)");
  }
  return words;
}

bool is_allowed_in_node_options(std::string_view name) {
  return !std::ranges::contains(kCommandLineOnly, name);
}

Result<ParsedFlags> parse_flags_after_node_options(std::span<const std::string> words) {
  ParsedFlags flags = DEVIR_TRY(parse_flags(words));
  const char* text = std::getenv("NODE_OPTIONS");  // NOLINT(concurrency-mt-unsafe)
  if (text == nullptr) return flags;

  const std::vector<std::string> inherited_words = DEVIR_TRY(split_node_options(text));
  const ParsedFlags inherited = DEVIR_TRY(parse_flags(inherited_words));
  for (const auto& [name, value] : inherited.values) {
    if (!is_allowed_in_node_options(name)) return not_allowed(name);
  }
  flags.values.insert_range(flags.values.begin(), inherited.values);
  flags.v8_flags.insert_range(flags.v8_flags.begin(), inherited.v8_flags);
  return flags;
}

}  // namespace devir
