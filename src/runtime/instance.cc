#include "runtime/instance.h"

#include "runtime/memory_limit.h"
#include "runtime/node_options.h"
#include "runtime/time_limit.h"
#include "runtime/uncaught.h"

namespace devir {
namespace {

const LibraryExport kStart{.module = "internal/bootstrap/start", .name = "start"};
const LibraryExport kOnLoopIdle{.module = "internal/process/exit", .name = "onLoopIdle"};
const LibraryExport kOnLoopEnd{.module = "internal/process/exit", .name = "onLoopEnd"};

}  // namespace

Result<std::unique_ptr<Instance>> Instance::create(Shared& shared, Settings settings) {
  auto instance = DEVIR_TRY(prepare(shared, settings));
  DEVIR_TRY(instance->start(std::move(settings)));
  return instance;
}

Result<std::unique_ptr<Instance>> Instance::prepare(Shared& shared, Settings settings) {
  return std::unique_ptr<Instance>(
      new Instance(shared, std::move(settings), DEVIR_TRY(Loop::create())));
}

Result<void> Instance::start(Settings settings) {
  settings_ = std::move(settings);
  flags_ = DEVIR_TRY(settings_.owns_process ? parse_flags_after_node_options(settings_.flags)
                                            : parse_flags(settings_.flags));
  const Scope scope(*this);
  scheduler_->connect();
  dispatch(kStart);
  if (settings_.limits.time.count() > 0) time_limit_ = std::make_unique<TimeLimit>(*this);
  return {};
}

Instance::Instance(Shared& shared, Settings settings, std::unique_ptr<Loop> loop)
    : shared_(shared),
      settings_(std::move(settings)),
      loop_(std::move(loop)),
      mailbox_(std::make_unique<Mailbox>(loop_->raw())),
      address_(mailbox_->address()),
      foreground_tasks_(std::make_unique<ForegroundTasks>(*this, address_)),
      memory_limit_(std::make_shared<MemoryLimit>(settings_.limits)),
      isolate_(std::make_unique<OwnedIsolate>(*shared.engine, *shared.image,
                                              foreground_tasks_->runner(),
                                              memory_limit_->constraints(), memory_limit_)),
      scheduler_(std::make_unique<Scheduler>(*this)),
      requests_(std::make_unique<Requests>(*this)) {
  const v8::Isolate::Scope current(isolate());
  const v8::HandleScope handles(isolate());
  isolate()->SetData(kIsolateSlot, this);
  const auto context = v8::Context::FromSnapshot(isolate(), 0).ToLocalChecked();
  realm_ = std::make_unique<Realm>(isolate(), context, *shared.image);
  watch_for_uncaught_errors(isolate());
  memory_limit_->watch(*this);
}

Instance::~Instance() {
  stop(0, StopReason::kRequested);
  time_limit_.reset();
  memory_limit_->unwatch();
  {
    const Scope scope(*this);
    resources_.close_all();
    while (!states_.empty()) states_.pop_back();
    scheduler_.reset();
    mailbox_.reset();  // Jobs that have not started now never do, and the others report to no one.
    foreground_tasks_.reset();
    loop_.reset();  // Waits for the handles to close, but for no thread.
    requests_.reset();
  }
  realm_.reset();
  isolate_.reset();
}

v8::Local<v8::Data> Instance::open_door() {
  if (door_depth_++ == 0) {
    if (observer_ != nullptr) observer_->on_enter();
    if (time_limit_) time_limit_->begin();
    return {};
  }
  const v8::Local<v8::Data> outer_context = current_async_context(isolate());
  isolate()->SetContinuationPreservedEmbedderDataV2(v8::Undefined(isolate()));
  return outer_context;
}

void Instance::close_door(v8::Local<v8::Data> outer_context) {
  isolate()->SetContinuationPreservedEmbedderDataV2(v8::Undefined(isolate()));
  restore_async_context(isolate(), outer_context);
  if (door_depth_ == 1 && !is_stopping()) {
    if (observer_ != nullptr) observer_->on_callback_return();
    scheduler_->drain();
    scheduler_->sync();
    if (observer_ != nullptr) observer_->on_leave();
  }
  if (--door_depth_ > 0) return;
  if (time_limit_) time_limit_->end();
  if (is_stopping()) loop_->stop();
}

void Instance::report_caught(v8::TryCatch& catcher) {
  if (catcher.HasTerminated()) return;
  const v8::Local<v8::Value> exception = catcher.Exception();
  const v8::Local<v8::Message> message = catcher.Message();
  catcher.Reset();
  report_uncaught(*this, exception, message);
}

void Instance::run_loop() {
  while (!is_stopping()) {
    loop_->run();
    if (is_stopping() || run_engine_tasks()) continue;
    if (!isolate()->HasPendingBackgroundTasks()) return;
    turn(/*may_wait=*/true);
  }
}

void Instance::turn(bool may_wait) {
  // V8 compiles WebAssembly on threads that the loop does not know of, and posts a task when done.
  const bool holds = !may_wait || isolate()->HasPendingBackgroundTasks();
  if (holds) mailbox_->hold();
  uv_run(&loop(), may_wait ? UV_RUN_ONCE : UV_RUN_NOWAIT);
  if (holds) mailbox_->release();
}

bool Instance::has_work() const {
  return loop_->alive() || isolate()->HasPendingBackgroundTasks();
}

int Instance::run() {
  const Scope scope(*this);
  while (!is_stopping()) {
    run_loop();
    if (observer_ != nullptr) observer_->on_phase(Phase::kScript);
    dispatch(kOnLoopIdle);
    if (!has_work()) dispatch(kOnLoopEnd);
  }
  return exit_code();
}

void Instance::stop(int exit_code, StopReason reason) {
  int64_t running = kRunning;
  const int64_t ending = (static_cast<int64_t>(reason) << 32) | static_cast<uint32_t>(exit_code);
  if (!ending_.compare_exchange_strong(running, ending)) return;
  isolate()->TerminateExecution();
  address_->post([this] { loop_->stop(); });
}

}  // namespace devir
