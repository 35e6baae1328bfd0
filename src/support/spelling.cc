#include "support/spelling.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace devir {
namespace {

constexpr size_t kMostEdits = 3;
constexpr size_t kLettersPerEdit = 4;

/// Insertions, deletions, replacements and swaps of neighbours each count as one.
size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::ranges::iota(row, size_t{0});
  std::vector<size_t> above = row;
  std::vector<size_t> two_above = row;
  for (size_t i = 1; i <= from.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= to.size(); ++j) {
      const size_t replaced = above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, replaced});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string> closest_spelling(std::string_view word,
                                            std::span<const std::string> candidates) {
  std::optional<std::string> closest;
  size_t bound = std::clamp(word.size() / kLettersPerEdit, size_t{1}, kMostEdits) + 1;
  for (const std::string& candidate : candidates) {
    const auto [shorter, longer] = std::minmax({word.size(), candidate.size()});
    if (longer - shorter >= bound) continue;
    if (const size_t distance = edit_distance(word, candidate); distance > 0 && distance < bound) {
      bound = distance;
      closest = candidate;
    }
  }
  return closest;
}

}  // namespace devir
