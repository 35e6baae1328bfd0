#include "bindings/diagnostics/block_detector.h"

#include "bindings/diagnostics/sites.h"
#include "runtime/output.h"

namespace devir::diagnostics {
namespace {

/// How often to look for a frame of the program before reporting without one.
constexpr int kMostEmptySamples = 200;

void on_promise(v8::PromiseHookType type, v8::Local<v8::Promise> /*unused*/,
                v8::Local<v8::Value> /*unused*/) {
  Observer* observer = Instance::of(v8::Isolate::GetCurrent()).observer();
  if (observer != nullptr && type == v8::PromiseHookType::kInit)
    observer->on_blocking_call_return();
}

std::string time_since(uint64_t start) {
  return std::to_string((uv_hrtime() - start) / 1'000'000) + " ms";
}

}  // namespace

void BlockDetector::on_enter() {
  entry_ = uv_hrtime();
  empty_samples_ = 0;
}

void BlockDetector::on_leave() {
  const uint64_t entry = entry_.exchange(0);
  if (entry == 0) return;
  if (entry == reported_) {
    report("devir: the event loop is free again after " + time_since(entry) + "\n");
  }
}

void BlockDetector::ask_for_sample(uint64_t entry) {
  wanted_ = entry;
  instance_.isolate()->RequestInterrupt(interrupt_, nullptr);
}

void BlockDetector::check() {
  const uint64_t entry = entry_;
  if (entry != 0 && entry != reported_ && uv_hrtime() - entry > limit_) ask_for_sample(entry);
}

void BlockDetector::demand_sample() {
  if (const uint64_t entry = entry_; entry != 0) ask_for_sample(entry);
}

void BlockDetector::sample() {
  if (wanted_ == 0) return;
  const uint64_t entry = wanted_.exchange(0);
  instance_.isolate()->SetPromiseHook(nullptr);
  if (entry == 0 || entry != entry_) return;

  const Stack stack = current_stack(instance_.isolate());
  if (stack.is_loading_module) return on_enter();  // No program can avoid that.
  if (!stack.has_program_frame && ++empty_samples_ < kMostEmptySamples) {
    // V8 may take every interrupt between two promise jobs, so look as the next promise is made.
    wanted_ = entry;
    instance_.isolate()->SetPromiseHook(on_promise);
    return;
  }
  reported_ = entry;
  report("devir: the event loop has been blocked for " + time_since(entry) + "\n" + stack.text);
}

void BlockDetector::report(const std::string& text) {
  instance_.state<Output>().write(STDERR_FILENO, as_bytes(text));
}

}  // namespace devir::diagnostics
