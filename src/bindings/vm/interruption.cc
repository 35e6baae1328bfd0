#include "bindings/vm/interruption.h"

#include <atomic>
#include <csignal>

namespace devir::vm {
namespace {

using Clock = Watchdog::Clock;
using namespace std::chrono_literals;

/// How soon the watchdog notices SIGINT, and repeats a termination that an inner run cancelled.
constexpr auto kLookInterval = 10ms;

/// A signal handler can reach nothing else.
std::atomic<bool> has_sigint = false;

class SigintCapture : Pinned {
 public:
  SigintCapture() {
    struct sigaction action{};
    action.sa_handler = [](int) { has_sigint = true; };
    sigaction(SIGINT, &action, &previous_);
  }

  ~SigintCapture() {
    sigaction(SIGINT, &previous_, nullptr);
    if (has_sigint.exchange(false)) std::raise(SIGINT);  // It came too late for the script.
  }

 private:
  struct sigaction previous_{};
};

enum class Cause : uint8_t { kNone, kTimeout, kSigint };

}  // namespace

JsResult run_interruptibly(Instance& instance, v8::Local<v8::Function> body,
                           std::optional<uint32_t> timeout, bool breaks_on_sigint) {
  v8::Isolate* isolate = instance.isolate();
  std::optional<SigintCapture> capture;
  if (breaks_on_sigint && instance.settings().owns_process) capture.emplace();
  const auto now = Clock::now();
  const auto deadline =
      timeout ? now + std::chrono::milliseconds(*timeout) : Clock::time_point::max();

  Cause cause = Cause::kNone;
  Watchdog& watchdog = instance.shared().watchdog;
  const auto alarm = watchdog.set(capture ? now : deadline, [&] {
    if (cause == Cause::kNone && Clock::now() >= deadline) cause = Cause::kTimeout;
    if (cause == Cause::kNone && capture && has_sigint.exchange(false)) cause = Cause::kSigint;
    if (cause != Cause::kNone) isolate->TerminateExecution();
    return Clock::now() + kLookInterval;
  });

  {
    v8::TryCatch catcher(isolate);
    JsResult result = call(isolate, body);
    watchdog.cancel(alarm);
    if (cause == Cause::kNone) {
      if (catcher.HasCaught()) catcher.ReThrow();
      return result;
    }
    isolate->CancelTerminateExecution();
  }
  if (instance.is_stopping()) {
    isolate->TerminateExecution();
    return Failure::thrown();
  }
  if (cause == Cause::kSigint) {
    return error("ERR_SCRIPT_EXECUTION_INTERRUPTED",
                 "Script execution was interrupted by `SIGINT`");
  }
  return error("ERR_SCRIPT_EXECUTION_TIMEOUT",
               "Script execution timed out after " + std::to_string(timeout.value_or(0)) + "ms");
}

}  // namespace devir::vm
