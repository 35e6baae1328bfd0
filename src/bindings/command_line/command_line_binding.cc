// What lib/ needs to talk about flags, beyond their values.

#include "engine/function.h"
#include "runtime/node_options.h"
#include "support/spelling.h"

namespace devir {
namespace {

using Row = std::tuple<std::string_view, bool, bool>;

std::vector<Row> list_flags() {
  std::vector<Row> rows;
  for (const Flag& flag : all_flags()) {
    rows.emplace_back(flag.name, flag.takes == Flag::Takes::kValue,
                      is_allowed_in_node_options(flag.name));
  }
  return rows;
}

std::optional<std::string> closest(const std::string& word,
                                   const std::vector<std::string>& candidates) {
  return closest_spelling(word, candidates);
}

constexpr Export kExports[] = {
    function<list_flags>("listFlags"),
    function<closest>("closestSpelling"),
};

}  // namespace

extern constexpr Binding command_line_binding{kExports};

}  // namespace devir
