#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace devir {

/// The candidate that `word` is most likely a mistyping of, if any is close enough.
std::optional<std::string> closest_spelling(std::string_view word,
                                            std::span<const std::string> candidates);

}  // namespace devir
