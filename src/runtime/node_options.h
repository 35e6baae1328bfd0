#pragma once

#include "runtime/flags.h"

namespace devir {

/// Like `parse_flags`, but with the flags of the variable NODE_OPTIONS before those in `words`.
Result<ParsedFlags> parse_flags_after_node_options(std::span<const std::string> words);

/// Splits at spaces. Double quotes group, and inside them a backslash escapes.
Result<std::vector<std::string>> split_node_options(std::string_view text);

/// Whether a flag, by its long name, may stand in NODE_OPTIONS.
bool is_allowed_in_node_options(std::string_view name);

}  // namespace devir
