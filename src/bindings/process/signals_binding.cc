// Sends signals, and hears them.

#include <csignal>

#include "bindings/process/ownership.h"
#include "engine/function.h"
#include "loop/handle.h"

namespace devir {
namespace {

const LibraryExport kOnSignal{"internal/process/signals", "onSignal"};

/// The signals that an instance listens to. They do not keep its loop alive.
class Watchers {
 public:
  explicit Watchers(Instance& instance) : instance_(instance) {}

  int watch(int number) {
    if (watchers_.contains(number)) return 0;
    Watcher watcher;
    sigaction(number, nullptr, &watcher.previous);
    int status = watcher.handle.open(uv_signal_init, instance_.loop(), &instance_);
    if (status == 0) status = uv_signal_start(watcher.handle.get(), on_signal, number);
    if (status != 0) return status;
    watcher.handle.set_ref(false);
    watchers_.emplace(number, std::move(watcher));
    return 0;
  }

  void unwatch(int number) {
    auto entry = watchers_.extract(number);
    if (!entry) return;
    entry.mapped().handle.close();
    // libuv goes back to the default action, which for SIGPIPE would end the process.
    if (entry.mapped().previous.sa_handler == SIG_IGN) std::signal(number, SIG_IGN);
  }

 private:
  struct Watcher {
    Handle<uv_signal_t> handle;
    struct sigaction previous{};
  };

  static void on_signal(uv_signal_t* handle, int number) {
    owner_of<Instance>(handle)->dispatch(kOnSignal, number);
  }

  Instance& instance_;
  std::map<int, Watcher> watchers_;
};

int32_t watch(Instance& instance, int number) {
  return instance.settings().owns_process ? instance.state<Watchers>().watch(number) : 0;
}

void unwatch(Instance& instance, int number) {
  instance.state<Watchers>().unwatch(number);
}

Result<int32_t> send(Instance& instance, int pid, int number) {
  DEVIR_TRY(require_process_access(instance, pid));
  return uv_kill(pid, number);
}

constexpr Export kExports[] = {
    function<watch>("watch"),
    function<unwatch>("unwatch"),
    function<send>("send"),
};

}  // namespace

extern constexpr Binding signals_binding{kExports};

}  // namespace devir
