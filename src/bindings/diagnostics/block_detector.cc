#include "bindings/diagnostics/block_detector.h"

#include "bindings/diagnostics/sites.h"
#include "runtime/output.h"

namespace devir::diagnostics {
namespace {

/// How often to look for a frame of the program before reporting without one.
constexpr int kMostEmptySamples = 200;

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
  if (wanted_.exchange(entry) != entry) instance_.isolate()->RequestInterrupt(interrupt_, nullptr);
}

void BlockDetector::check() {
  const uint64_t entry = entry_;
  if (entry != 0 && entry != reported_ && uv_hrtime() - entry > limit_) ask_for_sample(entry);
}

void BlockDetector::demand_sample() {
  if (const uint64_t entry = entry_; entry != 0) ask_for_sample(entry);
}

void BlockDetector::sample() {
  const uint64_t entry = wanted_.exchange(0);
  if (entry == 0 || entry != entry_) return;

  const Stack stack = current_stack(instance_.isolate());
  if (stack.is_loading_module) return on_enter();  // No program can avoid that.
  if (!stack.has_program_frame && ++empty_samples_ < kMostEmptySamples) return;
  reported_ = entry;
  report("devir: the event loop has been blocked for " + time_since(entry) + "\n" + stack.text);
}

void BlockDetector::report(const std::string& text) {
  instance_.state<Output>().write(STDERR_FILENO, as_bytes(text));
}

}  // namespace devir::diagnostics
