#include "engine/heap_pages.h"

#include <utility>

#include "support/huge_pages.h"

namespace devir {
namespace {

constexpr size_t kHeapPageSize = size_t{256} << 10;

/// Enough for the snapshot and for a short program.
constexpr int kSmallPagesOfAHeap = 20;

thread_local int small_pages_left = 0;

}  // namespace

void HeapPages::expect_new_heap() {
  small_pages_left = kSmallPagesOfAHeap;
}

void* HeapPages::AllocatePages(void* hint, size_t size, size_t alignment, Permission access) {
  return AllocatePages(size, alignment, access, AllocationHint().WithAddress(hint));
}

void* HeapPages::AllocatePages(size_t size, size_t alignment, Permission access,
                               AllocationHint hint) {
  if (access == kReadWrite && size == kHeapPageSize && alignment == kHeapPageSize) {
    if (small_pages_left == 0) return take_from_huge_page();
    --small_pages_left;
  }
  void* block = system_.AllocatePages(size, alignment, access, hint);
  if (access == kReadWrite) prefer_huge_pages(block, size);
  return block;
}

// V8 gives each part back by itself, which unmaps just that part.
void* HeapPages::take_from_huge_page() {
  const std::scoped_lock lock(mutex_);
  if (next_ == end_) {
    void* block =
        system_.AllocatePages(GetRandomMmapAddr(), kHugePageSize, kHugePageSize, kReadWrite);
    if (block == nullptr) return nullptr;
    prefer_huge_pages(block, kHugePageSize);
    next_ = static_cast<std::byte*>(block);
    end_ = next_ + kHugePageSize;
  }
  return std::exchange(next_, next_ + kHeapPageSize);
}

}  // namespace devir
