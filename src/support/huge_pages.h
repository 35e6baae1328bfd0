#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>

namespace devir {

constexpr size_t kHugePageSize = size_t{2} << 20;

/// Asks the kernel to back the whole huge pages within a block as such. Filling new memory then
/// takes one fault in place of 512, which is most of its cost. A kernel without them ignores this.
inline void prefer_huge_pages(void* block, size_t size) {
  if (size < kHugePageSize || block == nullptr) return;
  const auto start = reinterpret_cast<uintptr_t>(block);
  const uintptr_t first = (start + kHugePageSize - 1) / kHugePageSize * kHugePageSize;
  const uintptr_t end = (start + size) / kHugePageSize * kHugePageSize;
  if (first < end) madvise(reinterpret_cast<void*>(first), end - first, MADV_HUGEPAGE);
}

}  // namespace devir
