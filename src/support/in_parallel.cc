#include "support/in_parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace devir {
namespace {

size_t most_threads() {
  constexpr int kEnough = 4;
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return kEnough;
  return std::min(CPU_COUNT(&cores), kEnough);
}

}  // namespace

void in_parallel(size_t count, size_t least_each, const std::function<void(size_t)>& step) {
  static const size_t most = most_threads();
  std::atomic<size_t> next = 0;
  auto take_steps = [&] {
    for (size_t index = next++; index < count; index = next++) step(index);
  };

  // With both policies, a helper that gets no thread runs in `get`, and finds nothing left.
  constexpr auto kOnThreadIfPossible = std::launch::async | std::launch::deferred;
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min(most, count / least_each)) {
    helpers.push_back(std::async(kOnThreadIfPossible, take_steps));
  }
  take_steps();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace devir
