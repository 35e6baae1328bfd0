// What the loop and the garbage collector can tell of their time.

#include "engine/function.h"
#include "runtime/instance.h"

namespace devir {
namespace {

const LibraryExport kOnCollection{"internal/performance/observers", "onCollection"};

double milliseconds(uint64_t nanoseconds) {
  return static_cast<double>(nanoseconds) / 1e6;
}

/// Reports each garbage collection to lib/, from the loop.
class CollectionWatcher : Pinned {
 public:
  explicit CollectionWatcher(Instance& instance) : instance_(instance) {}
  ~CollectionWatcher() { set_watching(false); }

  void set_watching(bool watches) {
    if (std::exchange(is_watching_, watches) == watches) return;
    v8::Isolate* isolate = instance_.isolate();
    if (watches) {
      isolate->AddGCPrologueCallback(on_start, this);
      isolate->AddGCEpilogueCallback(on_end, this);
    } else {
      isolate->RemoveGCPrologueCallback(on_start, this);
      isolate->RemoveGCEpilogueCallback(on_end, this);
    }
  }

 private:
  static void on_start(v8::Isolate* /*isolate*/, v8::GCType /*kind*/, v8::GCCallbackFlags /*flags*/,
                       void* data) {
    static_cast<CollectionWatcher*>(data)->started_ = uv_hrtime();
  }

  static void on_end(v8::Isolate* /*isolate*/, v8::GCType kind, v8::GCCallbackFlags flags,
                     void* data) {
    const auto& self = *static_cast<CollectionWatcher*>(data);
    Instance& instance = self.instance_;
    instance.scheduler().defer([&instance, kind, flags, start = self.started_, end = uv_hrtime()] {
      instance.dispatch(kOnCollection, milliseconds(uv_hrtime() - start), milliseconds(end - start),
                        kind, flags);
    });
  }

  Instance& instance_;
  bool is_watching_ = false;
  uint64_t started_ = 0;
};

void watch_collections(Instance& instance, bool watches) {
  instance.state<CollectionWatcher>().set_watching(watches);
}

/// It costs a system call on every turn of the loop, so it is off until a program asks.
void measure_idle_time(Instance& instance) {
  uv_loop_configure(&instance.loop(), UV_METRICS_IDLE_TIME);
}

auto loop_metrics(Instance& instance) {
  uv_metrics_t metrics{};
  uv_metrics_info(&instance.loop(), &metrics);
  return std::tuple(milliseconds(uv_metrics_idle_time(&instance.loop())), metrics.loop_count,
                    metrics.events, metrics.events_waiting);
}

constexpr Export kExports[] = {
    function<watch_collections>("watchCollections"),
    function<measure_idle_time>("measureIdleTime"),
    function<loop_metrics>("loopMetrics"),
};

}  // namespace

extern constexpr Binding performance_binding{kExports};

}  // namespace devir
