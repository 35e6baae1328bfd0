// V8's sampling CPU profiler.

#include <v8-profiler.h>

#include "engine/function.h"
#include "runtime/instance.h"

namespace devir {
namespace {

class TextStream final : public v8::OutputStream {
 public:
  void EndOfStream() override {}
  WriteResult WriteAsciiChunk(char* data, int size) override {
    text_.append(data, static_cast<size_t>(size));
    return kContinue;
  }
  [[nodiscard]] std::string take() && { return std::move(text_); }

 private:
  std::string text_;
};

class Profiler : Pinned {
 public:
  explicit Profiler(Instance& instance) : profiler_(v8::CpuProfiler::New(instance.isolate())) {}
  ~Profiler() { profiler_->Dispose(); }

  Result<uint32_t> start(int32_t interval_us) {
    if (running_ == 0) profiler_->SetSamplingInterval(std::max(interval_us, 1));
    const auto [id, status] = profiler_->Start(v8::CpuProfilingOptions(v8::kLeafNodeLineNumbers));
    if (status == v8::CpuProfilingStatus::kErrorTooManyProfilers) {
      return error("ERR_CPU_PROFILE_TOO_MANY", "There are too many CPU profiles");
    }
    ++running_;
    return id;
  }

  Result<std::string> stop(uint32_t id) {
    v8::CpuProfile* profile = running_ > 0 ? profiler_->Stop(id) : nullptr;
    if (profile == nullptr) return error("ERR_CPU_PROFILE_NOT_STARTED", "CPU profile not started");
    --running_;
    TextStream json;
    profile->Serialize(&json);
    profile->Delete();
    return std::move(json).take();
  }

 private:
  v8::CpuProfiler* profiler_;
  size_t running_ = 0;
};

Result<uint32_t> start(Instance& instance, int32_t interval_us) {
  return instance.state<Profiler>().start(interval_us);
}

Result<std::string> stop(Instance& instance, uint32_t id) {
  return instance.state<Profiler>().stop(id);
}

constexpr Export kExports[] = {
    function<start>("start"),
    function<stop>("stop"),
};

}  // namespace

extern constexpr Binding profiler_binding{kExports};

}  // namespace devir
