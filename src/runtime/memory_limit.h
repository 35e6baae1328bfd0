#pragma once

#include <v8.h>

#include <atomic>

#include "runtime/settings.h"

namespace devir {

class Instance;

/// Ends an instance that has used up its memory, where V8 would abort the process. It is the
/// isolate's ArrayBuffer allocator too, and lives as long as any buffer does.
class MemoryLimit final : public v8::ArrayBuffer::Allocator {
 public:
  explicit MemoryLimit(const Limits& limits) : limits_(limits) {}

  [[nodiscard]] v8::ResourceConstraints constraints() const;

  void watch(Instance& instance);
  void unwatch() { instance_ = nullptr; }

  void* Allocate(size_t size) override;
  void* AllocateUninitialized(size_t size) override;
  void Free(void* data, size_t size) override;

 private:
  bool admit(size_t size);
  [[nodiscard]] size_t measure() const;
  void after_collection();
  void request_verdict();
  void exceed();

  Limits limits_;
  Instance* instance_ = nullptr;

  /// As measured after the last collection, with the buffers that were allocated since.
  size_t estimate_ = 0;
  std::atomic<size_t> allocated_ = 0;
  bool awaits_verdict_ = false;
};

}  // namespace devir
