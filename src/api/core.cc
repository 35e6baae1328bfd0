#include "api/core.h"

#include <pthread.h>
#include <unistd.h>

#include "api/boundary.h"
#include "api/error_details.h"
#include "api/settings_for.h"
#include "modules/code_cache.h"
#include "runtime/descriptors.h"

namespace devir::inline v1::detail {
namespace {

const LibraryExport kStartMain{.module = "internal/main/start_main", .name = "startMain"};
const LibraryExport kOnLoopIdle{.module = "internal/process/exit", .name = "onLoopIdle"};
const LibraryExport kFinishRun{.module = "internal/process/exit", .name = "finishRun"};
const LibraryExport kSetReporter{.module = "internal/process/uncaught",
                                 .name = "setFatalErrorReporter"};
const LibraryExport kReleaseRejection{.module = kHostModule, .name = "releaseRejection"};

struct CoreOfInstance {
  Core* core = nullptr;
};

/// V8 counts on a megabyte of stack, which a host's thread may not have.
void fit_stack_limit(v8::Isolate* isolate) {
  constexpr uintptr_t kScriptStack = uintptr_t{984} << 10;
  constexpr uintptr_t kNativeStack = uintptr_t{128} << 10;
  thread_local const uintptr_t bottom = [] {
    pthread_attr_t attributes;
    void* lowest = nullptr;
    size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return uintptr_t{0};
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
    return reinterpret_cast<uintptr_t>(lowest);
  }();
  const auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  if (here > bottom && here - bottom < kScriptStack + kNativeStack) {
    isolate->SetStackLimit(bottom + std::min(kNativeStack, (here - bottom) / 2));
  }
}

Error limit_error(const Instance& instance) {
  const Limits& limits = instance.settings().limits;
  if (instance.stop_reason() == StopReason::kTimeLimit) {
    const auto limit = std::chrono::ceil<std::chrono::milliseconds>(limits.time).count();
    return Error("The script ran past its time limit of " + std::to_string(limit) + " ms",
                 "ERR_TIME_LIMIT", Error::Kind::kTimeLimit);
  }
  const std::string limit = limits.memory > 0
                                ? "its limit is " + std::to_string(limits.memory) + " bytes"
                                : "its heap is full";
  return Error("The script is out of memory: " + limit, "ERR_MEMORY_LIMIT",
               Error::Kind::kMemoryLimit);
}

}  // namespace

Core::Core(Shared& shared, Options options)
    : instance_(value_or_throw(Instance::create(shared, value_or_throw(settings_for(options))))),
      address_(instance_->mailbox().address()) {
  instance_->state<CoreOfInstance>().core = this;
  if (!options.owns_process) instance_->state<Descriptors>().confine();
  connect_output(STDOUT_FILENO, std::move(options.on_stdout));
  connect_output(STDERR_FILENO, std::move(options.on_stderr));
  if (!options.code_cache.empty()) {
    instance_->state<modules::CodeCache>().enable(std::move(options.code_cache));
  }
  if (options.owns_process) return;
  fit_stack_limit(instance_->isolate());
  take_fatal_errors();
}

Core& Core::of(v8::Isolate* isolate) {
  return *Instance::of(isolate).state<CoreOfInstance>().core;
}

void Core::connect_output(int fd, std::function<void(std::string_view)> sink) {
  if (!sink) return instance_->state<Descriptors>().add(fd);
  redirected_ = &instance_->state<Output>();
  redirected_->redirect(fd, [this, sink = std::move(sink)](ByteView bytes) {
    try {
      sink(as_text(bytes));
    } catch (...) {
      if (!host_failure_) host_failure_ = std::current_exception();
    }
  });
}

void Core::tidy_up() {
  if (redirected_ != nullptr) redirected_->flush();
  sweep();
  if (host_failure_ && !instance_->is_entered() && !is_turning_) [[unlikely]] {
    std::rethrow_exception(std::exchange(host_failure_, nullptr));
  }
}

void Core::take_fatal_errors() {
  auto report = [](const v8::FunctionCallbackInfo<v8::Value>& info) {
    Core& core = Core::of(info.GetIsolate());
    core.uncaught_ = error_from_js(info.GetIsolate(), info[0], Error::Kind::kUncaught);
  };
  const Instance::Scope scope(*instance_);
  instance_->dispatch(kSetReporter,
                      v8::Function::New(instance_->context(), report).ToLocalChecked());
}

void Core::close() {
  check(!instance_->is_entered() && !is_turning_, "a runtime is not destroyed by its own callback");
  if (!instance_->is_stopping()) {
    const Instance::Scope scope(*instance_);
    instance_->state<modules::CodeCache>().save(instance_->isolate());
  }
  // Taken first, so that the destructors of the host's objects find the runtime gone.
  std::unique_ptr<Instance> instance = std::move(instance_);
  handles_.clear();
  classes_.clear();
  instance.reset();
  sweep();
  uncaught_.reset();
  host_failure_ = nullptr;
}

void Core::refuse() {
  using enum Error::Kind;
  if (!is_own_thread())
    throw_usage_error("a runtime and its values can be used only on its own thread");
  if (!instance_) throw Error("The runtime has been destroyed", "ERR_RUNTIME_STOPPED", kStopped);

  const int exit_code = instance_->exit_code();
  if (instance_->stop_reason() == StopReason::kRequested) {
    throw Error("The runtime has been stopped",
                {.kind = kStopped, .code = "ERR_RUNTIME_STOPPED", .exit_code = exit_code});
  }
  if (instance_->stop_reason() != StopReason::kExit) throw limit_error(*instance_);
  if (uncaught_) {
    throw Error(uncaught_->what(), {.kind = kUncaught,
                                    .code = uncaught_->code(),
                                    .name = uncaught_->name(),
                                    .stack = uncaught_->stack(),
                                    .exit_code = exit_code});
  }
  throw Error("The script called process.exit with code " + std::to_string(exit_code),
              {.kind = kExit, .code = "ERR_PROCESS_EXIT", .exit_code = exit_code});
}

void Core::enter(Action body) {
  require_running();
  std::exception_ptr failure;
  {
    const Instance::Scope scope(*instance_);
    instance_->enter_unguarded([&] {
      try {
        body();
      } catch (...) {
        failure = std::current_exception();
      }
    });
  }
  tidy_up();
  if (instance_->is_stopping()) [[unlikely]]
    refuse();
  if (failure) [[unlikely]]
    std::rethrow_exception(failure);
}

void Core::turn(bool may_wait) {
  require_running();
  if (instance_->is_entered() || is_turning_) {
    throw_usage_error("the loop cannot be turned from inside one of its callbacks");
  }
  {
    const Instance::Scope scope(*instance_);
    is_turning_ = true;
    instance_->turn(may_wait && posted_ == 0);
    is_turning_ = false;
  }
  tidy_up();
  require_running();
}

bool Core::run_once() {
  turn(/*may_wait=*/false);
  return has_work();
}

bool Core::turn_until(const std::function<bool()>& is_done) {
  for (require_running(); !is_done(); turn(/*may_wait=*/true)) {
    if (!has_work()) return false;
  }
  return true;
}

bool Core::run_engine_tasks() {
  const Instance::Scope scope(*instance_);
  return instance_->run_engine_tasks();
}

int Core::run() {
  try {
    require_running();
    if (instance_->settings().owns_process) return instance_->run();
    do {
      do {
        turn(/*may_wait=*/true);
      } while (has_work() || run_engine_tasks());
      enter([] { call_library(kOnLoopIdle); });
    } while (has_work());
    int exit_code = 0;
    enter([&] { exit_code = call_library(kFinishRun).as<int>(); });
    return exit_code;
  } catch (const Error& error) {
    if (!error.ended_runtime() || !instance_ || !instance_->is_stopping()) throw;
    const bool is_program_exit =
        instance_->settings().owns_process && error.kind() == Error::Kind::kExit;
    if (error.kind() != Error::Kind::kStopped && !is_program_exit) throw;
    return error.exit_code();
  }
}

int Core::run_main() {
  require_running();
  const Instance::Scope scope(*instance_);
  instance_->dispatch(kStartMain);
  return run();
}

void Core::post(std::function<void()> task) {
  ++posted_;
  address_->post([this, task = std::move(task)] {
    --posted_;
    if (instance_->is_stopping()) return;
    try {
      task();
    } catch (...) {
      if (!host_failure_) host_failure_ = std::current_exception();
    }
  });
}

void Core::stop(int exit_code) {
  instance_->stop(exit_code, StopReason::kRequested);
}

Core::Handles::iterator Core::hold(v8::Local<v8::Value> value) {
  return handles_.emplace(handles_.end(), instance_->isolate(), value);
}

void Core::release(Handles::iterator handle, bool is_unanswered_promise) {
  if (is_unanswered_promise) {
    post([this, handle] {
      instance_->enter([&] {
        return call(instance_->isolate(), kReleaseRejection, handle->Get(instance_->isolate()));
      });
      handles_.erase(handle);
    });
  } else if (!is_own_thread()) {
    address_->post([this, handle] { handles_.erase(handle); });
  } else if (instance_) {
    handles_.erase(handle);
  }
}

void Core::bury(std::shared_ptr<void> object) {
  buried_.push_back(std::move(object));
}

}  // namespace devir::inline v1::detail
