// The parent's side of a worker thread.

#include <sys/resource.h>

#include <unordered_set>

#include "bindings/v8/heap.h"
#include "bindings/worker/port.h"
#include "bindings/worker/worker_thread.h"
#include "runtime/memory_limit.h"
#include "runtime/node_options.h"
#include "runtime/permission_flags.h"

namespace devir {
namespace {

using namespace messaging;

struct WorkerOptions {
  std::vector<std::string> arguments;
  std::vector<std::string> flags;
  /// Names and values in turn. Without them the worker gets a copy of the parent's.
  std::optional<std::vector<std::string>> variables;
  bool shares_variables = false;
  size_t old_generation = 0;
  size_t young_generation = 0;
  size_t stack_size = 0;

  static constexpr std::tuple kFields{
      Field{"args", &WorkerOptions::arguments},
      Field{"flags", &WorkerOptions::flags},
      Field{"variables", &WorkerOptions::variables},
      Field{"sharesVariables", &WorkerOptions::shares_variables},
      Field{"oldGeneration", &WorkerOptions::old_generation},
      Field{"youngGeneration", &WorkerOptions::young_generation},
      Field{"stackSize", &WorkerOptions::stack_size},
  };
};

bool is_unconfined(const Permissions& permissions) {
  using enum Access;
  return std::ranges::all_of(std::array{kRead, kWrite, kNetwork, kChildProcess, kWorker},
                             [&](Access access) { return permissions.allows_all(access); });
}

/// A worker has no more permissions than its parent, and no looser limits.
Result<Settings> settings_for(Instance& parent, WorkerOptions options) {
  Settings settings = parent.settings();
  settings.owns_process = false;
  settings.arguments = std::move(options.arguments);
  settings.flags = std::move(options.flags);
  const std::string entry = settings.arguments.empty() ? "" : settings.arguments.front();
  const auto own = permissions_from_flags(DEVIR_TRY(parse_flags(settings.flags)), entry);
  if (own && is_unconfined(parent.permissions())) settings.permissions = *own;
  const size_t most = settings.limits.memory > 0 ? settings.limits.memory : SIZE_MAX;
  settings.limits.old_generation = std::min(options.old_generation, most);
  settings.limits.young_generation = std::min(options.young_generation, most);

  if (options.variables) {
    Environment::Variables variables;
    for (auto [name, value] : *options.variables | std::views::pairwise | std::views::stride(2)) {
      variables[name] = value;
    }
    settings.environment.use_own_variables(std::move(variables));
  } else if (!options.shares_variables) {
    settings.environment.use_own_variables(parent.environment().variables());
  }
  return settings;
}

/// User and system time in microseconds.
std::pair<double, double> cpu_usage_of_thread(v8::Isolate* /*isolate*/) {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  auto microseconds = [](timeval time) {
    return static_cast<double>((time.tv_sec * 1'000'000) + time.tv_usec);
  };
  return {microseconds(usage.ru_utime), microseconds(usage.ru_stime)};
}

/// Gives an instance its workers' threads. A program that has replaced one worker is likely to go
/// on so, and from then on the next thread is made ahead of its use.
class Threads {
 public:
  explicit Threads(Instance& instance) : shared_(instance.shared()) {}

  void note_end() { has_seen_end_ = true; }

  Result<std::unique_ptr<WorkerThread>> take(const WorkerThread::Size& size) {
    if (spare_ && spare_->size() == size) return std::move(spare_);
    return WorkerThread::start(shared_, size);
  }

  void prepare_next(const WorkerThread::Size& size) {
    if (has_seen_end_ && !spare_) spare_ = WorkerThread::start(shared_, size).value_or(nullptr);
  }

 private:
  Shared& shared_;
  bool has_seen_end_ = false;
  std::unique_ptr<WorkerThread> spare_;
};

class Worker final : public Resource {
 public:
  static const WrapperClass kClass;

  explicit Worker(Instance& instance) : Resource(instance) {}

  void Trace(cppgc::Visitor* visitor) const override {
    Resource::Trace(visitor);
    on_exit_.Trace(visitor);
  }

  [[nodiscard]] std::string_view kind() const override { return "Worker"; }
  [[nodiscard]] bool keeps_loop_alive() const override { return is_referenced_; }

  Result<void> start(WorkerThread::Plan plan, size_t stack_size, v8::Local<v8::Function> on_exit) {
    on_exit_.set(instance().isolate(), on_exit);
    // Only teardown closes a worker sooner, and that drops the mailbox's tasks.
    auto on_end = [this, address = instance().mailbox().address()](Result<int> outcome) {
      address->post([this, outcome = std::move(outcome)] mutable { finish(std::move(outcome)); });
    };
    auto& threads = instance().state<Threads>();
    thread_ = DEVIR_TRY(threads.take({.limits = plan.settings.limits, .stack = stack_size}));
    thread_->assign(std::move(plan), on_end);
    threads.prepare_next(thread_->size());
    mark_open();
    set_referenced(true);
    return {};
  }

  void stop() {
    if (thread_) thread_->stop();
  }

  void set_referenced(bool referenced) {
    if (referenced == is_referenced_ || (referenced && !is_open())) return;
    is_referenced_ = referenced;
    referenced ? instance().mailbox().hold() : instance().mailbox().release();
  }

  std::optional<std::pair<double, double>> loop_times() {
    return thread_ ? thread_->loop_times() : std::nullopt;
  }

  /// Promises what `kQuestion` returns for the worker's isolate, on the worker's thread.
  template <auto kQuestion, class... Values>
  JsResult ask(Values... values) {
    if (!thread_) return not_running();
    const auto request = DEVIR_TRY(instance().requests().open(v8::Undefined(instance().isolate())));
    questions_.insert(request.id);
    thread_->interrupt([this, id = request.id, address = instance().mailbox().address(),
                        values...](Instance& worker) {
      address->post(
          [this, id, answer = invoke_operation(kQuestion, worker.isolate(), values...)] mutable {
            questions_.erase(id);
            instance().requests().settle(id, std::move(answer));
          });
    });
    return request.returned;
  }

 private:
  static Failure not_running() {
    return error("ERR_WORKER_NOT_RUNNING", "Worker instance not running");
  }

  void on_close() override {
    thread_.reset();
    set_referenced(false);
  }

  void finish(Result<int> outcome) {
    const cppgc::Persistent<Worker> survivor(this);
    instance().state<Threads>().note_end();
    close();
    for (const auto id : std::exchange(questions_, {})) {
      instance().requests().settle(id, Result<void>(not_running()));
    }
    outcome ? on_exit_(instance(), *outcome) : on_exit_(instance(), 1, outcome.error());
  }

  std::unique_ptr<WorkerThread> thread_;
  Callback on_exit_;
  std::unordered_set<Requests::Id> questions_;
  bool is_referenced_ = false;
};

constexpr Export kMethods[] = {
    method<&Worker::stop>("stop"),
    method<&Worker::set_referenced>("setReferenced"),
    method<&Worker::loop_times>("loopTimes"),
    method<&Worker::ask<cpu_usage_of_thread>>("cpuUsage"),
    method<&Worker::ask<heap::statistics>>("heapStatistics"),
    method<&Worker::ask<heap::take_snapshot, bool, bool>>("heapSnapshot"),
};

const WrapperClass Worker::kClass{.name = "Worker", .methods = kMethods};

/// Hands `control` to a new thread. Returns the worker and its thread id.
Result<std::pair<Worker*, uint32_t>> start_worker(Instance& instance, WorkerOptions options,
                                                  Port* control, v8::Local<v8::Function> on_exit) {
  DEVIR_TRY(instance.permissions().check(Access::kWorker, ""));
  if (!control->is_open()) return wrong_type("an open port");
  const auto& family = instance.state<Membership>().family;
  const uint32_t id = family->next_thread_id();
  const size_t stack_size = options.stack_size;
  Settings settings = DEVIR_TRY(settings_for(instance, std::move(options)));

  Worker* worker = DEVIR_TRY(make_wrapper<Worker>(instance.isolate(), instance));
  DEVIR_TRY(worker->start({.settings = std::move(settings),
                           .membership = {.family = family, .thread_id = id},
                           .descriptors = instance.state<Descriptors>(),
                           .control = control->detach()},
                          stack_size, on_exit));
  return std::pair(worker, id);
}

struct GenerationSizes {
  size_t young;
  size_t old;
  static constexpr std::tuple kFields{Field{"maxYoungGenerationSizeMb", &GenerationSizes::young},
                                      Field{"maxOldGenerationSizeMb", &GenerationSizes::old}};
};

GenerationSizes default_limits() {
  const v8::ResourceConstraints defaults = MemoryLimit({}).constraints();
  return {.young = defaults.max_young_generation_size_in_bytes() >> 20,
          .old = defaults.max_old_generation_size_in_bytes() >> 20};
}

/// The flags that only a whole process can have. Fails for one that is malformed.
Result<std::vector<std::string>> process_wide_flags(const std::vector<std::string>& words) {
  ParsedFlags flags = DEVIR_TRY(parse_flags(words));
  if (flags.find("--title") != nullptr) flags.v8_flags.emplace_back("--title");
  return std::move(flags.v8_flags);
}

constexpr Export kExports[] = {
    function<start_worker>("startWorker"),
    function<default_limits>("defaultLimits"),
    function<split_node_options>("splitNodeOptions"),
    function<process_wide_flags>("processWideFlags"),
};

}  // namespace

extern constexpr Binding worker_binding{kExports};

}  // namespace devir
