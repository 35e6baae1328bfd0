#include "runtime/flags.h"

#include <algorithm>
#include <optional>
#include <ranges>

namespace devir {
namespace {

using enum Flag::Takes;

const Flag* find_flag(std::string_view name) {
  const auto flags = all_flags();
  const auto found = std::ranges::find(flags, name, &Flag::name);
  return found == flags.end() ? nullptr : &*found;
}

bool is_flag(std::string_view word) {
  return word.starts_with('-') && word != "-" && word != "--";
}

Failure bad_option(const std::string& message) {
  return error("ERR_BAD_OPTION", message);
}

class Parser {
 public:
  explicit Parser(std::span<const std::string> words) : words_(words) {}

  Result<ParsedFlags> parse() && {
    while (has_word() && is_flag(peek())) DEVIR_TRY(parse_flag(take()));
    return std::move(parsed_);
  }

 private:
  [[nodiscard]] bool has_word() const { return parsed_.word_count < words_.size(); }
  [[nodiscard]] bool has_operand() const { return has_word() && !peek().starts_with('-'); }
  [[nodiscard]] const std::string& peek() const { return words_[parsed_.word_count]; }
  const std::string& take() { return words_[parsed_.word_count++]; }

  /// A backslash lets a value start with a dash.
  std::string take_operand() {
    const std::string& word = take();
    return word.substr(word.starts_with("\\-") ? 1 : 0);
  }

  Result<void> parse_flag(const std::string& word) {
    const size_t equals = word.starts_with("--") ? word.find('=') : std::string::npos;
    const std::string written = word.substr(0, equals);
    std::optional<std::string> value;
    if (equals != std::string::npos) value = word.substr(equals + 1);

    std::string name(expand_alias(written));
    std::ranges::replace(name, '_', '-');
    if (const Flag* flag = find_flag(name)) return record(*flag, written, std::move(value));

    constexpr std::string_view kNegation = "--no-";
    const Flag* negated =
        name.starts_with(kNegation) ? find_flag("--" + name.substr(kNegation.size())) : nullptr;
    if (negated == nullptr) {
      if (!word.starts_with("--")) return bad_option("bad option: " + word);
      parsed_.v8_flags.push_back(word);
    } else if (negated->takes == kNothing) {
      parsed_.values.emplace_back(negated->name, "false");
    } else {
      return bad_option(written + " is an invalid negation because it is not a boolean option");
    }
    return {};
  }

  Result<void> record(const Flag& flag, const std::string& written,
                      std::optional<std::string> value) {
    if (flag.takes == kNothing) {
      parsed_.values.emplace_back(flag.name, "true");
      // `-p CODE` is short for `-p -e CODE`.
      if (flag.name == "--print" && has_operand())
        parsed_.values.emplace_back("--eval", take_operand());
    } else if (flag.takes == kOptionalValue || (value && !value->empty())) {
      parsed_.values.emplace_back(flag.name, std::move(value).value_or(""));
    } else if (!value && has_operand()) {
      parsed_.values.emplace_back(flag.name, take_operand());
    } else {
      return bad_option(written + (value ? "=" : "") + " requires an argument");
    }
    return {};
  }

  std::span<const std::string> words_;
  ParsedFlags parsed_;
};

}  // namespace

const std::string* ParsedFlags::find(std::string_view name) const {
  for (const auto& [flag, value] : std::views::reverse(values)) {
    if (flag == name) return &value;
  }
  return nullptr;
}

Result<ParsedFlags> parse_flags(std::span<const std::string> words) {
  return Parser(words).parse();
}

}  // namespace devir
