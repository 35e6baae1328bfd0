#pragma once

#include <v8-platform.h>

#include <cstddef>
#include <mutex>

namespace devir {

/// V8's own page allocator, except that a heap that grows gets its pages out of huge ones.
class HeapPages final : public v8::PageAllocator {
 public:
  explicit HeapPages(v8::PageAllocator& system) : system_(system) {}

  /// The first pages of a heap stay mostly empty, and so are better small. Call this on the thread
  /// that is about to make an isolate.
  static void expect_new_heap();

  void* AllocatePages(void* hint, size_t size, size_t alignment, Permission access) override;
  void* AllocatePages(size_t size, size_t alignment, Permission access,
                      AllocationHint hint) override;

  size_t AllocatePageSize() override { return system_.AllocatePageSize(); }
  size_t CommitPageSize() override { return system_.CommitPageSize(); }
  void SetRandomMmapSeed(int64_t seed) override { system_.SetRandomMmapSeed(seed); }
  void* GetRandomMmapAddr() override { return system_.GetRandomMmapAddr(); }
  bool ResizeAllocationAt(void* start, size_t size, size_t new_size, Permission access) override {
    return system_.ResizeAllocationAt(start, size, new_size, access);
  }
  bool FreePages(void* start, size_t size) override { return system_.FreePages(start, size); }
  bool ReleasePages(void* start, size_t size, size_t new_size) override {
    return system_.ReleasePages(start, size, new_size);
  }
  bool SetPermissions(void* start, size_t size, Permission access) override {
    return system_.SetPermissions(start, size, access);
  }
  bool RecommitPages(void* start, size_t size, Permission access) override {
    return system_.RecommitPages(start, size, access);
  }
  bool DiscardSystemPages(void* start, size_t size) override {
    return system_.DiscardSystemPages(start, size);
  }
  bool DecommitPages(void* start, size_t size) override {
    return system_.DecommitPages(start, size);
  }
  bool SealPages(void* start, size_t size) override { return system_.SealPages(start, size); }

 private:
  void* take_from_huge_page();

  v8::PageAllocator& system_;
  std::mutex mutex_;
  std::byte* next_ = nullptr;
  std::byte* end_ = nullptr;
};

}  // namespace devir
