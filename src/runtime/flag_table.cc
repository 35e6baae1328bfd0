#include <algorithm>

#include "runtime/flags.h"

namespace devir {
namespace {

using enum Flag::Takes;

// Sorted by name. lib/ reads a flag through lib/internal/flags.js.
constexpr Flag kFlags[] = {
    {"--deprecation"},
    {"--eval", kValue},
    {"--help"},
    {"--import", kValue},
    {"--input-type", kValue},
    {"--print"},
    {"--require", kValue},
    {"--unhandled-rejections", kValue},
    {"--version"},
    {"--warnings"},
};

struct Alias {
  std::string_view name;
  std::string_view expansion;
};

constexpr Alias kAliases[] = {
    {"-e", "--eval"},   {"-h", "--help"},    {"-p", "--print"},
    {"-pe", "--print"}, {"-r", "--require"}, {"-v", "--version"},
};

}  // namespace

std::span<const Flag> all_flags() {
  return kFlags;
}

std::string_view expand_alias(std::string_view name) {
  const auto* found = std::ranges::find(kAliases, name, &Alias::name);
  return found == std::end(kAliases) ? name : found->expansion;
}

}  // namespace devir
