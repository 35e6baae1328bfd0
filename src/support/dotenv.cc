#include "support/dotenv.h"

#include <algorithm>
#include <optional>

namespace devir {
namespace {

constexpr std::string_view kBlanks = " \t";
constexpr std::string_view kQuotes = "\"'`";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

std::string_view trim_start(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(kBlanks), text.size()));
}

std::string_view trim(std::string_view text) {
  return trim_start(text.substr(0, text.find_last_not_of(kBlanks) + 1));
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string expand_newlines(std::string_view text) {
  std::string expanded;
  for (size_t index = 0; index < text.size(); ++index) {
    const bool is_escape = text.substr(index).starts_with("\\n");
    expanded += is_escape ? '\n' : text[index];
    if (is_escape) ++index;
  }
  return expanded;
}

/// Takes a value in quotes, which may span lines, and the rest of its last line.
std::optional<std::string> take_quoted(std::string_view& text) {
  if (text.empty() || !kQuotes.contains(text.front())) return std::nullopt;
  const char quote = text.front();
  const size_t end = text.find(quote, 1);
  if (end == std::string_view::npos) return std::string(take_line(text));
  const std::string_view value = text.substr(1, end - 1);
  text.remove_prefix(end);
  take_line(text);
  return quote == '"' ? expand_newlines(value) : std::string(value);
}

std::string take_value(std::string_view& text) {
  text = trim_start(text);
  if (std::optional<std::string> quoted = take_quoted(text)) return *std::move(quoted);
  const std::string_view line = take_line(text);
  return std::string(trim(line.substr(0, line.find('#'))));
}

}  // namespace

std::map<std::string, std::string> parse_dotenv(std::string_view text) {
  std::string content(text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
  if (content.contains('\n')) std::erase(content, '\r');
  std::ranges::replace(content, '\r', '\n');

  std::map<std::string, std::string> variables;
  for (std::string_view rest = content; !rest.empty();) {
    const size_t stop = rest.find_first_of("=\n");
    std::string_view name = trim(rest.substr(0, stop));
    if (stop == std::string_view::npos || rest[stop] != '=' || name.starts_with('#')) {
      take_line(rest);
      continue;
    }
    rest.remove_prefix(stop + 1);
    constexpr std::string_view kExport = "export ";
    if (name.starts_with(kExport)) name = trim_start(name.substr(kExport.size()));
    std::string value = take_value(rest);
    if (!name.empty()) variables.insert_or_assign(std::string(name), std::move(value));
  }
  return variables;
}

}  // namespace devir
