#include "engine/engine.h"

#include <libplatform/libplatform.h>
#include <sys/random.h>

#include <atomic>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "engine/realm.h"

namespace devir {

/// V8's default platform for background work, with foreground tasks sent to each isolate's loop.
class EnginePlatform final : public v8::Platform {
 public:
  void set_runner(v8::Isolate* isolate, std::shared_ptr<v8::TaskRunner> runner) {
    const std::scoped_lock lock(mutex_);
    if (runner) {
      runners_[isolate] = std::move(runner);
    } else {
      runners_.erase(isolate);
    }
  }

  std::shared_ptr<v8::TaskRunner> GetForegroundTaskRunner(v8::Isolate* isolate,
                                                          v8::TaskPriority priority) override {
    const std::scoped_lock lock(mutex_);
    const auto found = runners_.find(isolate);
    if (found != runners_.end()) return found->second;
    return background_->GetForegroundTaskRunner(isolate, priority);
  }

  v8::PageAllocator* GetPageAllocator() override { return background_->GetPageAllocator(); }
  int NumberOfWorkerThreads() override { return background_->NumberOfWorkerThreads(); }
  double CurrentClockTimeMillis() override {
    return SystemClockTimeMillis() + Realm::current_clock_lead();
  }

  double MonotonicallyIncreasingTime() override {
    return background_->MonotonicallyIncreasingTime();
  }

  v8::TracingController* GetTracingController() override {
    return background_->GetTracingController();
  }

 protected:
  std::unique_ptr<v8::JobHandle> CreateJobImpl(v8::TaskPriority priority,
                                               std::unique_ptr<v8::JobTask> task,
                                               const v8::SourceLocation& location) override {
    return background_->CreateJob(priority, std::move(task), location);
  }

  void PostTaskOnWorkerThreadImpl(v8::TaskPriority priority, std::unique_ptr<v8::Task> task,
                                  const v8::SourceLocation& location) override {
    background_->PostTaskOnWorkerThread(priority, std::move(task), location);
  }

  void PostDelayedTaskOnWorkerThreadImpl(v8::TaskPriority priority, std::unique_ptr<v8::Task> task,
                                         double seconds,
                                         const v8::SourceLocation& location) override {
    background_->PostDelayedTaskOnWorkerThread(priority, std::move(task), seconds, location);
  }

 private:
  std::unique_ptr<v8::Platform> background_ = v8::platform::NewDefaultPlatform();
  std::mutex mutex_;
  std::unordered_map<v8::Isolate*, std::shared_ptr<v8::TaskRunner>> runners_;
};

namespace {

Result<void> apply_flags(std::span<const std::string> extra_flags) {
  std::vector<std::string> flags = {
      "devir",
      // Without it every process would share the hash seed that the snapshot was built with.
      "--rehash-snapshot",
      // v8.setFlagsFromString changes flags while the process runs.
      "--no-freeze-flags-after-init",
      "--js-source-phase-imports",
      // Freeing buffers on another thread makes the two fight over malloc's lock.
      "--no-concurrent-array-buffer-sweeping",
  };
  flags.insert(flags.end(), extra_flags.begin(), extra_flags.end());

  std::vector<char*> pointers;
  pointers.reserve(flags.size());
  for (std::string& flag : flags) pointers.push_back(flag.data());
  auto unknown_end = static_cast<int>(pointers.size());
  v8::V8::SetFlagsFromCommandLine(&unknown_end, pointers.data(), /*remove_flags=*/true);
  if (unknown_end > 1) return error("ERR_BAD_OPTION", std::string("bad option: ") + pointers[1]);
  return {};
}

}  // namespace

Result<std::unique_ptr<Engine>> Engine::start(std::span<const std::string> v8_flags) {
  static std::atomic<bool> has_started = false;
  if (has_started) {
    return error("ERR_PLATFORM_EXISTS", "a process can create only one devir::Platform");
  }
  DEVIR_TRY(apply_flags(v8_flags));
  has_started = true;
  return std::unique_ptr<Engine>(new Engine);
}

Engine::Engine() : platform_(std::make_unique<EnginePlatform>()) {
  // V8's own source opens /dev/urandom and reads a page of it for each seed.
  v8::V8::SetEntropySource([](unsigned char* buffer, size_t size) {
    return std::cmp_equal(getrandom(buffer, size, 0), size);
  });
  v8::V8::InitializePlatform(platform_.get());
  v8::V8::Initialize();
}

Engine::~Engine() {
  v8::V8::Dispose();
  v8::V8::DisposePlatform();
}

void Engine::add_isolate(v8::Isolate* isolate, std::shared_ptr<v8::TaskRunner> runner) {
  platform_->set_runner(isolate, std::move(runner));
}

void Engine::remove_isolate(v8::Isolate* isolate) {
  platform_->set_runner(isolate, nullptr);
}

v8::Platform& Engine::platform() {
  return *platform_;
}

}  // namespace devir
