// --trace-loop, --warn-blocked, --why-alive and --virtual-time.

#include "bindings/diagnostics/loop_observer.h"
#include "engine/function.h"
#include "runtime/guarded.h"
#include "runtime/resource.h"

namespace devir {
namespace {

using diagnostics::Kind;
using diagnostics::LoopObserver;

LoopObserver& observer(Instance& instance) {
  return instance.state<LoopObserver>();
}

Result<void> start(Instance& instance, std::optional<WritablePath> trace_file,
                   std::optional<double> blocked_limit, bool reports_on_interrupt,
                   bool has_virtual_time) {
  observer(instance).start({
      .trace_path = trace_file ? trace_file->str() : "",
      .blocked_limit = blocked_limit,
      .reports_on_interrupt = reports_on_interrupt,
      .has_virtual_time = has_virtual_time,
  });
  // A file that cannot be written should fail the run now rather than at its end.
  return observer(instance).write_trace();
}

void catch_signals(Instance& instance) {
  observer(instance).catch_signals();
}

void offer_stack(Instance& instance) {
  observer(instance).on_blocking_call_return();
}

Result<void> write_trace(Instance& instance) {
  return observer(instance).write_trace();
}

/// Negative if more than `farthest` frames of built-in modules lie between it and the caller.
int64_t capture_site(Instance& instance, int farthest) {
  const auto [site, distance] = observer(instance).capture();
  return distance > farthest ? ~int64_t{site} : site;
}

double now(Instance& instance) {
  const diagnostics::Trace* trace = observer(instance).trace();
  return trace != nullptr ? trace->now() : 0;
}

uint32_t running_span(Instance& instance) {
  const diagnostics::Trace* trace = observer(instance).trace();
  return trace != nullptr ? trace->running() : 0;
}

void expect_job(Instance& instance, uint32_t task) {
  observer(instance).expect_job(task);
}

void begin_task(Instance& instance, Kind kind, std::string name, int64_t site, uint32_t task,
                uint32_t cause, double scheduled, double ready) {
  observer(instance).begin_task({
      .kind = kind,
      .is_internal = site < 0,
      .cause = cause,
      .number = task,
      .site = static_cast<SiteId>(site < 0 ? ~site : site),
      .scheduled = scheduled,
      .ready = ready,
      .name = std::move(name),
  });
}

void end_task(Instance& instance) {
  observer(instance).end_task();
}

/// The name of a function of the program. One of a built-in module has none that would help.
v8::Local<v8::Value> name_of(v8::Isolate* isolate, v8::Local<v8::Function> function) {
  const v8::Local<v8::Value> script = function->GetScriptOrigin().ResourceName();
  const bool is_programs = !script.IsEmpty() && script->IsString() &&
                           !from_js<std::string>(isolate, script).value_or("").starts_with("node:");
  return is_programs ? function->GetDebugName() : v8::String::Empty(isolate).As<v8::Value>();
}

auto describe_site(Instance& instance, int64_t id) {
  const diagnostics::Site& site =
      observer(instance).sites()[static_cast<SiteId>(id < 0 ? ~id : id)];
  return std::pair(site.position(), site.api);
}

std::vector<SiteId> request_sites(Instance& instance) {
  return instance.requests().sites();
}

auto open_resources(Instance& instance) {
  std::vector<std::tuple<std::string_view, bool, SiteId>> all;
  for (const auto& resource : instance.resources().entries()) {
    all.emplace_back(resource->kind(), resource->keeps_loop_alive(), resource->site());
  }
  return all;
}

constexpr Export kExports[] = {
    function<start>("start"),
    function<catch_signals>("catchSignals"),
    function<offer_stack>("offerStack"),
    function<write_trace>("writeTrace"),
    function<capture_site>("captureSite"),
    function<now>("now"),
    function<running_span>("runningSpan"),
    function<expect_job>("expectJob"),
    function<begin_task>("beginTask"),
    function<end_task>("endTask"),
    function<name_of>("nameOf"),
    function<describe_site>("describeSite"),
    function<request_sites>("requestSites"),
    function<open_resources>("openResources"),
};

}  // namespace

extern constexpr Binding diagnostics_binding{kExports};

}  // namespace devir
