#include "runtime/memory_limit.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "runtime/instance.h"

namespace devir {
namespace {

constexpr size_t kMegabyte = size_t{1} << 20;

/// The least with which V8 can restore the snapshot.
constexpr size_t kSmallestOldGeneration = 4 * kMegabyte;

/// What a stopped instance may still take, to finish the one operation that it is in.
constexpr size_t kRoomToUnwind = 2048 * kMegabyte;

/// What shells report for Node, which aborts.
constexpr int kOutOfMemoryExitCode = 134;

/// The machine's, or the container's if that is less.
uint64_t available_memory() {
  const auto physical = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES) * getpagesize());
  const uint64_t allowed = uv_get_constrained_memory();
  return allowed == 0 ? physical : std::min(physical, allowed);
}

[[noreturn]] void exit_out_of_memory(const char* location, const v8::OOMDetails& details) {
  v8::Isolate* isolate = v8::Isolate::TryGetCurrent();
  if (details.is_heap_oom && isolate != nullptr) {
    v8::HeapStatistics heap;
    isolate->GetHeapStatistics(&heap);
    std::fprintf(stderr,
                 "devir: JavaScript heap out of memory (%s). The heap's limit is %zu MB; "
                 "--max-old-space-size=MB raises it.\n",
                 location, heap.heap_size_limit() / kMegabyte);
  } else {
    std::fprintf(stderr, "devir: the process is out of memory (%s)\n", location);
  }
  std::_Exit(kOutOfMemoryExitCode);
}

}  // namespace

v8::ResourceConstraints MemoryLimit::constraints() const {
  v8::ResourceConstraints constraints;
  static const uint64_t available = available_memory();
  constraints.ConfigureDefaults(available, 0);

  size_t young = limits_.young_generation;
  if (young == 0 && limits_.memory > 0) {
    young = std::min(limits_.memory / 4, constraints.max_young_generation_size_in_bytes());
  }
  if (young > 0) constraints.set_max_young_generation_size_in_bytes(young);
  if (const size_t old = limits_.old_generation > 0 ? limits_.old_generation : limits_.memory) {
    constraints.set_max_old_generation_size_in_bytes(std::max(old, kSmallestOldGeneration));
  }
  return constraints;
}

void MemoryLimit::watch(Instance& instance) {
  instance_ = &instance;
  v8::Isolate* isolate = instance.isolate();
  isolate->SetOOMErrorHandler(exit_out_of_memory);
  if (instance.settings().owns_process && limits_.memory == 0) return;

  auto on_full_heap = [](void* self, size_t limit, size_t /*initial*/) {
    static_cast<MemoryLimit*>(self)->exceed();
    return limit + kRoomToUnwind;
  };
  isolate->AddNearHeapLimitCallback(on_full_heap, this);
  if (limits_.memory == 0) return;
  auto on_collected = [](v8::Isolate*, v8::GCType, v8::GCCallbackFlags, void* self) {
    static_cast<MemoryLimit*>(self)->after_collection();
  };
  isolate->AddGCEpilogueCallback(on_collected, this);
}

void* MemoryLimit::Allocate(size_t size) {
  return admit(size) ? std::calloc(size, 1) : nullptr;
}

void* MemoryLimit::AllocateUninitialized(size_t size) {
  return admit(size) ? std::malloc(size) : nullptr;
}

void MemoryLimit::Free(void* data, size_t size) {
  if (limits_.memory > 0) allocated_ -= size;
  std::free(data);
}

// V8 aborts if some small allocations fail, so only one that can never fit is refused.
bool MemoryLimit::admit(size_t size) {
  if (limits_.memory == 0) [[likely]]
    return true;
  if (size > std::max(limits_.memory, kSmallestOldGeneration)) {
    exceed();
    return false;
  }
  allocated_ += size;
  estimate_ += size;
  if (instance_ != nullptr && estimate_ > limits_.memory) request_verdict();
  return true;
}

size_t MemoryLimit::measure() const {
  v8::HeapStatistics heap;
  instance_->isolate()->GetHeapStatistics(&heap);
  // V8 leaves shared buffers out, and the allocator does not see all of the others.
  return heap.used_heap_size() + std::max(heap.external_memory(), allocated_.load());
}

void MemoryLimit::after_collection() {
  if (instance_ == nullptr) return;
  estimate_ = measure();
  if (estimate_ > limits_.memory) request_verdict();
}

// Garbage does not count, so the verdict waits for a moment at which all of it can be collected.
void MemoryLimit::request_verdict() {
  if (std::exchange(awaits_verdict_, true)) return;
  auto judge = [](v8::Isolate* isolate, void* data) {
    auto& self = *static_cast<MemoryLimit*>(data);
    if (self.instance_ == nullptr) return;
    isolate->LowMemoryNotification();
    self.estimate_ = self.measure();
    self.awaits_verdict_ = false;
    if (self.estimate_ > self.limits_.memory) self.exceed();
  };
  instance_->isolate()->RequestInterrupt(judge, this);
}

void MemoryLimit::exceed() {
  if (instance_ != nullptr) instance_->stop(1, StopReason::kMemoryLimit);
}

}  // namespace devir
