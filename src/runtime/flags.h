#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/result.h"

namespace devir {

/// A command-line flag of devir's own. Anything else that starts with "--" is left to V8.
struct Flag {
  enum class Takes : uint8_t {
    kNothing,        ///< Also has the form --no-NAME.
    kValue,          ///< --NAME=VALUE or --NAME VALUE
    kOptionalValue,  ///< --NAME or --NAME=VALUE
  };

  std::string_view name;
  Takes takes = Takes::kNothing;
};

/// The table in flag_table.cc.
std::span<const Flag> all_flags();

/// The long name of a short flag such as "-e", or else `name` itself.
std::string_view expand_alias(std::string_view name);

struct ParsedFlags {
  /// Long names with their values, in order. A flag without a value has "true", or after --no-
  /// "false"; an optional value that is left out is "".
  std::vector<std::pair<std::string, std::string>> values;
  std::vector<std::string> v8_flags;

  /// How many words the flags took, without a "--" that ended them.
  size_t word_count = 0;

  /// The last value of a flag, or null.
  [[nodiscard]] const std::string* find(std::string_view name) const;
};

/// Reads flags from the start of `words`, up to the first word that is none.
Result<ParsedFlags> parse_flags(std::span<const std::string> words);

}  // namespace devir
