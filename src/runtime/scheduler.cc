#include "runtime/scheduler.h"

#include <algorithm>
#include <limits>

#include "runtime/instance.h"

namespace devir {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

const LibraryExport kState{.module = "internal/loop/state", .name = "state"};
const LibraryExport kRunTicks{.module = "internal/loop/ticks", .name = "runTicks"};
const LibraryExport kRunImmediates{.module = "internal/loop/immediates", .name = "runImmediates"};
const LibraryExport kRunTimers{.module = "internal/loop/timers", .name = "runTimers"};

/// A callback that throws leaves its queue's function early. The next call goes on behind it.
void run_queue(Instance& instance, const LibraryExport& function) {
  while (!instance.dispatch(function) && !instance.is_stopping()) {
  }
}

}  // namespace

Scheduler::Scheduler(Instance& instance)
    : instance_(instance),
      check_phase_(instance.loop(), [this] { on_check(); }),
      timer_(instance.loop(), [this] { on_timer(); }),
      timer_due_(kNever) {}

void Scheduler::connect() {
  const auto array = instance_.realm().get<v8::Float64Array>(kState);
  check(array && (*array)->ByteLength() == sizeof(State), "both halves agree on the loop's state");
  state_ = static_cast<State*>((*array)->Buffer()->Data());
}

void Scheduler::drain() {
  v8::Isolate* isolate = instance_.isolate();
  if (state_->has_ticks == 0) isolate->PerformMicrotaskCheckpoint();
  while (state_->has_ticks != 0 && !instance_.is_stopping()) {
    instance_.guard([&] { return call(isolate, kRunTicks); });
  }
}

void Scheduler::sync() {
  check_phase_.set_has_work(state_->referenced_immediates > 0 || !deferred_.empty() ||
                            !due_.empty());

  if (const bool referenced = state_->referenced_timers > 0; referenced != timer_is_referenced_) {
    timer_is_referenced_ = referenced;
    timer_.set_ref(referenced);
  }

  if (state_->next_timer == timer_due_) return;
  timer_due_ = state_->next_timer;
  if (timer_due_ == kNever) return timer_.stop();
  const double delay = timer_due_ - now();
  timer_.start(std::chrono::milliseconds(static_cast<int64_t>(std::max(delay, 1.0))));
}

double Scheduler::now() const {
  return static_cast<double>(uv_now(&instance_.loop())) + instance_.realm().clock_lead();
}

void Scheduler::skip_idle_time() {
  if (timer_due_ == kNever || !timer_is_referenced_) return;
  timer_.set_ref(false);
  const bool has_other_work =
      uv_loop_alive(&instance_.loop()) != 0 || instance_.isolate()->HasPendingBackgroundTasks();
  timer_.set_ref(true);
  if (has_other_work) return;
  instance_.realm().advance_clock(std::max(timer_due_ - now(), 0.0));
  timer_.start(std::chrono::milliseconds(0));
}

void Scheduler::defer(Task task) {
  deferred_.push_back(std::move(task));
  check_phase_.set_has_work(true);
}

void Scheduler::on_check() {
  if (Observer* observer = instance_.observer()) observer->on_phase(Phase::kCheck);
  if (!due_.empty() || !deferred_.empty()) {
    for (Task& task : due_) task();
    due_.clear();
    due_.swap(deferred_);
    sync();
  }
  if (state_->immediates > 0) run_queue(instance_, kRunImmediates);
}

void Scheduler::on_timer() {
  if (Observer* observer = instance_.observer()) observer->on_phase(Phase::kTimers);
  timer_due_ = kNever;
  run_queue(instance_, kRunTimers);
}

}  // namespace devir
