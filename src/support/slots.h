#pragma once

#include <atomic>
#include <cstddef>

namespace devir {

/// Hands out 0, 1, 2… for each `Table`, so that a static object can own one entry in a vector that
/// every instance has, without a central list of such objects.
template <class Table>
size_t next_slot() {
  static std::atomic<size_t> count = 0;
  return count++;
}

}  // namespace devir
