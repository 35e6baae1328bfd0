#include <devir/runtime.h>

#include "api/boundary.h"
#include "api/core.h"
#include "runtime/permission_flags.h"

namespace devir::inline v1 {
namespace {

const LibraryExport kEvaluate{.module = kHostModule, .name = "evaluate"};
const LibraryExport kRunFile{.module = kHostModule, .name = "runFile"};
const LibraryExport kImport{.module = kHostModule, .name = "importModule"};
const LibraryExport kLoopStatistics{.module = kHostModule, .name = "loopStatistics"};
const LibraryExport kDefineModule{.module = "internal/modules/builtins",
                                  .name = "defineHostModule"};

LoopStatistics statistics_from(Local all) {
  auto count = [](Local value) { return value.as<uint64_t>(); };
  auto time = [](Local value) { return LoopStatistics::Duration(value.as<double>()); };
  const Local lag = all["lag"];
  const Local queues = all["queues"];
  const Local pool = all["pool"];
  return {.turns = count(all["turns"]),
          .utilization = all["utilization"].as<double>(),
          .lag = {.last = time(lag["last"]), .mean = time(lag["mean"]), .max = time(lag["max"])},
          .queues = {.ticks = count(queues["ticks"]),
                     .immediates = count(queues["immediates"]),
                     .timers = count(queues["timers"]),
                     .requests = count(queues["requests"])},
          .pool = {.threads = count(pool["threads"]),
                   .queued = count(pool["queued"]),
                   .running = count(pool["running"]),
                   .started = count(pool["started"]),
                   .mean_wait = time(pool["wait"]["mean"]),
                   .max_wait = time(pool["wait"]["max"])}};
}

void grant_reading(Instance& instance, std::string_view path) {
  grant_file(instance.permissions(), instance.environment().anchor(std::string(path)));
}

}  // namespace

Runtime::Runtime(Platform& platform, Options options)
    : core_(std::make_shared<detail::Core>(*platform.shared_, std::move(options))) {}

Runtime::~Runtime() {
  core_->close();
}

void Runtime::enter(detail::Action body) {
  core_->enter(body);
}

Local Runtime::global_local() {
  return to_public(current_isolate()->GetCurrentContext()->Global());
}

Value Runtime::global() {
  Value global;
  enter([&] { global = Value(global_local()); });
  return global;
}

void Runtime::define_module(std::string_view specifier, const Module& module) {
  enter([&] { call_library(kDefineModule, specifier, to_v8(module.instantiate())); });
}

Local Runtime::evaluate(std::string_view source, std::string_view name) {
  return call_library(kEvaluate, source, name);
}

void Runtime::run_file(std::string_view path) {
  enter([&] {
    grant_reading(core_->instance(), path);
    call_library(kRunFile, path);
  });
}

Value Runtime::import(std::string_view specifier) {
  Value loading;
  enter([&] {
    const bool is_path =
        specifier.starts_with('/') || specifier.starts_with("./") || specifier.starts_with("../");
    if (is_path) grant_reading(core_->instance(), specifier);
    loading = Value::result(call_library(kImport, specifier, is_path));
  });
  return loading.wait();
}

int Runtime::run() {
  return core_->run();
}

int Runtime::run_main() {
  return core_->run_main();
}

bool Runtime::run_once() {
  return core_->run_once();
}

int Runtime::descriptor() const {
  return uv_backend_fd(&core_->instance().loop());
}

std::optional<std::chrono::milliseconds> Runtime::timeout() const {
  core_->require_running();
  Instance& instance = core_->instance();
  uv_update_time(&instance.loop());
  // libuv answers zero for a loop without work, on which the host would spin.
  instance.mailbox().hold();
  const int milliseconds = uv_backend_timeout(&instance.loop());
  instance.mailbox().release();
  if (milliseconds < 0) return std::nullopt;
  return std::chrono::milliseconds(milliseconds);
}

LoopStatistics Runtime::loop_statistics() {
  LoopStatistics statistics{};
  enter([&] { statistics = statistics_from(call_library(kLoopStatistics)); });
  return statistics;
}

std::shared_ptr<void> Runtime::keep_alive() {
  core_->require_running();
  Mailbox* mailbox = &core_->instance().mailbox();
  mailbox->hold();
  return {mailbox, [address = core_->address()](Mailbox* held) {
            address->post([held] { held->release(); });
          }};
}

void Runtime::post(std::function<void()> task) {
  core_->post(std::move(task));
}

void Runtime::stop(int exit_code) {
  core_->stop(exit_code);
}

}  // namespace devir::inline v1
