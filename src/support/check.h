#pragma once

#include <cstdio>
#include <cstdlib>
#include <source_location>

namespace devir {

/// Aborts on a broken invariant. Never for input: that is a `Failure`.
inline void check(bool holds, const char* invariant,
                  std::source_location where = std::source_location::current()) {
  if (holds) [[likely]]
    return;
  std::fprintf(stderr, "devir: internal error at %s:%u: %s\n", where.file_name(), where.line(),
               invariant);
  std::abort();
}

}  // namespace devir
