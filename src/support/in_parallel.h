#pragma once

#include <cstddef>
#include <functional>

namespace devir {

/// Calls `step` once for each index below `count`, in no particular order, and returns when all
/// have returned. Threads of its own help if there are cores for them and at least `least_each`
/// steps for each. Rethrows what a step throws.
void in_parallel(size_t count, size_t least_each, const std::function<void(size_t)>& step);

}  // namespace devir
