// What lib/ needs of its instance in order to run the loop and to end.

#include <unistd.h>

#include "engine/function.h"
#include "engine/source_position.h"
#include "runtime/instance.h"
#include "runtime/output.h"

namespace devir {
namespace {

double loop_time(Instance& instance) {
  uv_update_time(&instance.loop());
  return instance.scheduler().now();
}

void run_microtasks(v8::Isolate* isolate) {
  isolate->PerformMicrotaskCheckpoint();
}

void queue_microtask(v8::Isolate* isolate, v8::Local<v8::Function> job) {
  isolate->EnqueueMicrotask(job);
}

void watch_callbacks(Instance& instance, bool is_on) {
  instance.set_watches_callbacks(is_on);
}

using Hook = std::optional<v8::Local<v8::Function>>;

void set_promise_hooks(Instance& instance, Hook init, Hook before, Hook after, Hook settled) {
  const v8::Local<v8::Function> none;
  instance.context()->SetPromiseHooks(init.value_or(none), before.value_or(none),
                                      after.value_or(none), settled.value_or(none));
}

void stop(Instance& instance, int exit_code) {
  instance.stop(exit_code);
}

void stop_out_of_memory(Instance& instance) {
  instance.stop(1, StopReason::kMemoryLimit);
}

size_t guarded_memory(Instance& instance) {
  const Limits& limits = instance.settings().limits;
  return limits.memory > 0 || limits.time.count() == 0 ? limits.memory : limits.old_generation;
}

std::optional<SourcePosition> error_position(v8::Isolate* isolate, v8::Local<v8::Value> error) {
  if (!error->IsNativeError()) return std::nullopt;
  return source_position(isolate, v8::Exception::CreateMessage(isolate, error));
}

bool is_terminal(int fd) {
  return isatty(fd) != 0;
}

void print_error(Instance& instance, std::string_view text) {
  instance.state<Output>().write(STDERR_FILENO, as_bytes(text));
}

auto start_up_facts(Instance& instance) {
  const Settings& settings = instance.settings();
  return std::tie(settings.argv0, settings.arguments, settings.flags, instance.flags().values,
                  settings.owns_process);
}

constexpr Export kExports[] = {
    function<loop_time>("loopTime"),
    function<run_microtasks>("runMicrotasks"),
    function<queue_microtask>("queueMicrotask"),
    function<watch_callbacks>("watchCallbacks"),
    function<set_promise_hooks>("setPromiseHooks"),
    function<stop>("stop"),
    function<stop_out_of_memory>("stopOutOfMemory"),
    function<guarded_memory>("guardedMemory"),
    function<error_position>("errorPosition"),
    function<is_terminal>("isTerminal"),
    function<print_error>("printError"),
    function<start_up_facts>("startUpFacts"),
};

}  // namespace

extern constexpr Binding runtime_binding{kExports};

}  // namespace devir
