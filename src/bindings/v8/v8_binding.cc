// What node:v8 asks of the engine about its heap and its flags.

#include <v8-cppgc.h>
#include <v8-profiler.h>

#include "bindings/v8/heap.h"
#include "engine/wrapper.h"
#include "runtime/instance.h"

namespace devir {
namespace {

/// Flags belong to the process, which a runtime that its host confines must not change.
Result<void> set_flags(Instance& instance, std::string_view flags) {
  if (!instance.permissions().allows_all(Access::kChildProcess)) {
    return instance.permissions().check(Access::kChildProcess, "v8.setFlagsFromString");
  }
  v8::V8::SetFlagsFromString(flags.data(), flags.size());
  return {};
}

uint32_t cached_data_version() {
  return v8::ScriptCompiler::CachedDataVersionTag();
}

bool is_one_byte(v8::Local<v8::String> text) {
  return text->IsOneByte();
}

heap::Figures cpp_heap_statistics(v8::Isolate* isolate) {
  const auto heap = isolate->GetCppHeap()->CollectStatistics(cppgc::HeapStatistics::kBrief);
  return {{"committed_size_bytes", heap.committed_size_bytes},
          {"resident_size_bytes", heap.resident_size_bytes},
          {"used_size_bytes", heap.used_size_bytes}};
}

/// The live objects that inherit from `prototype`.
std::vector<v8::Local<v8::Object>> find_heirs(v8::Isolate* isolate,
                                              v8::Local<v8::Value> prototype) {
  struct IsHeir final : v8::QueryObjectPredicate {
    v8::Local<v8::Value> prototype;
    bool Filter(v8::Local<v8::Object> object) override {
      for (v8::Local<v8::Value> link = object; link->IsObject() && !link->IsProxy();) {
        link = link.As<v8::Object>()->GetPrototypeV2();
        if (link == prototype) return true;
      }
      return false;
    }
  } predicate;
  predicate.prototype = prototype;

  std::vector<v8::Global<v8::Object>> found;
  isolate->GetHeapProfiler()->QueryObjects(isolate->GetCurrentContext(), &predicate, &found);
  std::vector<v8::Local<v8::Object>> heirs;
  heirs.reserve(found.size());
  for (const auto& object : found) heirs.push_back(object.Get(isolate));
  return heirs;
}

/// Notes the heap before and after each collection, while anyone is interested.
class CollectionLog : Pinned {
 public:
  using Heap = std::pair<heap::Figures, decltype(heap::space_statistics(nullptr))>;
  /// The type, the microseconds that it took, and the heap before and after.
  using Entry = std::tuple<v8::GCType, uint64_t, Heap, Heap>;

  explicit CollectionLog(Instance& instance) : isolate_(instance.isolate()) {}
  ~CollectionLog() { set_recording(false); }

  void set_recording(bool recording) {
    if (recording == std::exchange(is_recording_, recording)) return;
    if (recording) {
      isolate_->AddGCPrologueCallback(before, this);
      isolate_->AddGCEpilogueCallback(after, this);
    } else {
      isolate_->RemoveGCPrologueCallback(before, this);
      isolate_->RemoveGCEpilogueCallback(after, this);
    }
  }

  std::vector<Entry> take() { return std::exchange(entries_, {}); }

 private:
  static Heap measure(v8::Isolate* isolate) {
    return {heap::statistics(isolate), heap::space_statistics(isolate)};
  }

  static void before(v8::Isolate* isolate, v8::GCType /*type*/, v8::GCCallbackFlags /*flags*/,
                     void* data) {
    auto& log = *static_cast<CollectionLog*>(data);
    log.heap_before_ = measure(isolate);
    log.started_at_ = uv_hrtime();
  }

  static void after(v8::Isolate* isolate, v8::GCType type, v8::GCCallbackFlags /*flags*/,
                    void* data) {
    auto& log = *static_cast<CollectionLog*>(data);
    const uint64_t microseconds = (uv_hrtime() - log.started_at_) / 1000;
    log.entries_.emplace_back(type, microseconds, log.heap_before_, measure(isolate));
  }

  v8::Isolate* isolate_;
  bool is_recording_ = false;
  Heap heap_before_;
  uint64_t started_at_ = 0;
  std::vector<Entry> entries_;
};

/// Returns the collections since the last call.
std::vector<CollectionLog::Entry> record_collections(Instance& instance, bool recording) {
  auto& log = instance.state<CollectionLog>();
  log.set_recording(recording);
  return log.take();
}

constexpr Export kExports[] = {
    function<set_flags>("setFlags"),
    function<cached_data_version>("cachedDataVersion"),
    function<is_one_byte>("isOneByte"),
    function<heap::statistics>("heapStatistics"),
    function<heap::code_statistics>("codeStatistics"),
    function<heap::space_statistics>("spaceStatistics"),
    function<heap::take_snapshot>("heapSnapshot"),
    function<cpp_heap_statistics>("cppHeapStatistics"),
    function<find_heirs>("findHeirs"),
    function<record_collections>("recordCollections"),
};

}  // namespace

extern constexpr Binding v8_binding{kExports};

}  // namespace devir
