#include "bindings/worker/worker_thread.h"

#include "bindings/worker/port.h"
#include "loop/system_error.h"

namespace devir::messaging {
namespace {

const LibraryExport kStartWorker{.module = "internal/worker/start", .name = "startWorker"};

/// The part of the stack that is kept from JavaScript, for the native code that it calls.
constexpr size_t kNativeStack = size_t{256} << 10;

/// The exit code of a worker that was terminated.
constexpr int kTerminated = 1;

size_t usable_stack(const WorkerThread::Size& size) {
  return std::max(size.stack, 2 * kNativeStack);
}

Failure initialization_failure(std::string_view reason) {
  return error("ERR_WORKER_INIT_FAILED",
               std::string("Worker initialization failure: ").append(reason));
}

}  // namespace

Result<std::unique_ptr<WorkerThread>> WorkerThread::start(Shared& shared, Size size) {
  std::unique_ptr<WorkerThread> worker(new WorkerThread(shared, size));
  auto body = [](void* self) -> void* {
    static_cast<WorkerThread*>(self)->serve();
    return nullptr;
  };

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, usable_stack(size));
  pthread_t thread{};
  const int status = pthread_create(&thread, &attributes, body, worker.get());
  pthread_attr_destroy(&attributes);
  if (status != 0) return initialization_failure(uv_err_name(-status));
  worker->thread_ = thread;
  return worker;
}

WorkerThread::~WorkerThread() {
  stop();
  if (thread_) pthread_join(*thread_, nullptr);
}

void WorkerThread::assign(Plan plan, OnEnd on_end) {
  const std::scoped_lock lock(mutex_);
  plan_ = std::move(plan);
  on_end_ = std::move(on_end);
  assigned_or_stopped_.notify_one();
}

void WorkerThread::stop() {
  const std::scoped_lock lock(mutex_);
  is_stopped_ = true;
  assigned_or_stopped_.notify_one();
  if (instance_ != nullptr) instance_->stop(kTerminated, StopReason::kRequested);
}

void WorkerThread::set_instance(Instance* instance) {
  const std::scoped_lock lock(mutex_);
  instance_ = instance;
  started_at_ = uv_hrtime();
  if (instance != nullptr && is_stopped_) instance->stop(kTerminated, StopReason::kRequested);
}

void WorkerThread::serve() {
  const Settings blank{.permissions = Permissions(), .limits = size_.limits};
  auto prepared = Instance::prepare(shared_, blank);

  std::unique_lock lock(mutex_);
  assigned_or_stopped_.wait(lock, [&] { return plan_ || is_stopped_; });
  std::optional<Plan> plan = std::exchange(plan_, std::nullopt);
  lock.unlock();
  if (!plan) return;

  // What was lacking may have been freed during the wait.
  if (!prepared) prepared = Instance::prepare(shared_, blank);
  Result<int> outcome = prepared ? run(*std::move(prepared), *std::move(plan))
                                 : initialization_failure(prepared.error().details().code);
  on_end_(std::move(outcome));
}

Result<int> WorkerThread::run(std::unique_ptr<Instance> prepared, Plan plan) {
  Instance& instance = *prepared;
  if (const auto started = instance.start(std::move(plan.settings)); !started) {
    return initialization_failure(started.error().details().code);
  }
  instance.state<Membership>() = plan.membership;
  instance.state<Descriptors>() = plan.descriptors;
  uv_loop_configure(&instance.loop(), UV_METRICS_IDLE_TIME);
  set_instance(&instance);
  {
    const Instance::Scope scope(instance);
    const auto stack_top = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
    instance.isolate()->SetStackLimit(stack_top - usable_stack(size_) + kNativeStack);
    run_interruptions(instance);
    instance.enter([&]() -> JsResult {
      Port* control = DEVIR_TRY(Port::open(instance, std::move(plan.control)));
      return call(instance.isolate(), kStartWorker, control, plan.membership.thread_id);
    });
  }
  const int exit_code = instance.run();
  set_instance(nullptr);

  if (instance.stop_reason() == StopReason::kMemoryLimit) {
    return error("ERR_WORKER_OUT_OF_MEMORY",
                 "Worker terminated due to reaching memory limit: JS heap out of memory");
  }
  if (instance.stop_reason() == StopReason::kTimeLimit) {
    return error("ERR_TIME_LIMIT", "Worker terminated due to reaching the host's time limit");
  }
  return exit_code;
}

void WorkerThread::interrupt(std::move_only_function<void(Instance&)> task) {
  const std::scoped_lock lock(mutex_);
  interruptions_.push_back(std::move(task));
  if (instance_ == nullptr) return;
  // One of the two arrives first, as the thread runs JavaScript or waits.
  auto in_script = [](v8::Isolate* isolate, void* self) {
    static_cast<WorkerThread*>(self)->run_interruptions(Instance::of(isolate));
  };
  instance_->isolate()->RequestInterrupt(in_script, this);
  instance_->mailbox().address()->post(
      [this, instance = instance_] { run_interruptions(*instance); });
}

void WorkerThread::run_interruptions(Instance& instance) {
  decltype(interruptions_) tasks;
  {
    const std::scoped_lock lock(mutex_);
    tasks.swap(interruptions_);
  }
  const v8::HandleScope handles(instance.isolate());
  for (auto& task : tasks) task(instance);
}

std::optional<std::pair<double, double>> WorkerThread::loop_times() {
  const std::scoped_lock lock(mutex_);
  if (instance_ == nullptr) return std::nullopt;
  constexpr double kNanosecondsEach = 1e6;
  const auto idle = static_cast<double>(uv_metrics_idle_time(&instance_->loop()));
  return std::pair(static_cast<double>(uv_hrtime() - started_at_) / kNanosecondsEach,
                   idle / kNanosecondsEach);
}

}  // namespace devir::messaging
