#include "bindings/diagnostics/loop_observer.h"

#include <csignal>
#include <future>

#include "bindings/diagnostics/trace_file.h"

namespace devir::diagnostics {
namespace {

using namespace std::chrono_literals;

const LibraryExport kReportAlive{.module = "internal/diagnostics/alive", .name = "reportAlive"};

constexpr std::array<const char*, 4> kPhaseNames = {"script", "timers", "poll", "check"};

/// The trace keeps this much of one write to stdout or stderr.
constexpr size_t kLongestOutput = 2000;

class TracedJob final : public Observer::JobProbe {
 public:
  TracedJob(std::shared_ptr<Trace> trace, Span span)
      : trace_(std::move(trace)), span_(std::move(span)) {}

  void on_start() override {
    span_.thread = trace_->thread_number();
    span_.start = trace_->now();
  }

  void on_finish() override {
    span_.end = trace_->now();
    trace_->add(std::move(span_));
  }

 private:
  std::shared_ptr<Trace> trace_;
  Span span_;
};

void on_interrupt(v8::Isolate* isolate, void* /*unused*/) {
  if (Observer* observer = Instance::of(isolate).observer()) observer->on_blocking_call_return();
}

}  // namespace

LoopObserver::LoopObserver(Instance& instance)
    : instance_(instance), detector_(instance, on_interrupt) {}

LoopObserver::~LoopObserver() {
  instance_.set_observer(nullptr);
}

void LoopObserver::start(Plan plan) {
  plan_ = std::move(plan);
  if (!plan_.trace_path.empty()) trace_ = std::make_shared<Trace>();
  instance_.set_observer(this);
  before_poll_.emplace(instance_.loop(), [this] {
    ++turn_;
    on_phase(Phase::kPoll);
    if (plan_.has_virtual_time) instance_.scheduler().skip_idle_time();
  });

  Watchdog::Duties duties{
      .on_interval = [this] { detector_.check(); },
      .on_signal = [this](int signal) { on_signal(signal); },
  };
  if (plan_.blocked_limit) {
    detector_.set_limit(*plan_.blocked_limit);
    duties.interval =
        std::chrono::milliseconds(std::lround(std::clamp(*plan_.blocked_limit / 10, 1.0, 50.0)));
  }
  watchdog_.emplace(std::move(duties));
  catch_signals();

  // This call is itself inside the door.
  on_phase(Phase::kScript);
  on_enter();
}

void LoopObserver::catch_signals() {
  const bool has_use = trace_ || plan_.reports_on_interrupt;
  if (has_use && watchdog_ && instance_.settings().owns_process) watchdog_->catch_signals();
}

void LoopObserver::on_signal(int signal) {
  if (signal == SIGINT && plan_.reports_on_interrupt) {
    std::promise<void> reported;
    const std::future<void> done = reported.get_future();
    instance_.mailbox().address()->post(
        [&instance = instance_, reported = std::move(reported)] mutable {
          instance.dispatch(kReportAlive);
          reported.set_value();
        });
    if (done.wait_for(500ms) == std::future_status::timeout) {
      detector_.demand_sample();
      done.wait_for(500ms);
    }
  }
  if (const Result<void> written = write_trace(); !written) {
    std::fprintf(stderr, "devir: %s\n", written.error().details().message.c_str());
  }
}

Result<void> LoopObserver::write_trace() {
  if (!trace_) return {};
  const std::scoped_lock lock(file_mutex_);
  const Trace::Contents contents = trace_->contents();  // First, so that the sites cover it.
  return write_trace_file(plan_.trace_path, contents, sites_.snapshot());
}

Sites::Capture LoopObserver::capture() {
  if (!instance_.watches_callbacks()) return {};
  Sites::Capture found = sites_.capture(instance_.isolate());
  // What a built-in module does with none of the program on the stack, it does for the line that
  // set it going.
  if (found.site == 0) {
    found = {.site = running_.empty() ? 0 : running_.back().site, .distance = INT16_MAX};
  }
  last_site_ = found.site;
  return found;
}

void LoopObserver::begin_task(Span span) {
  const SiteId site = span.site;
  running_.push_back({.site = site, .span = trace_ ? trace_->begin(std::move(span)) : 0});
}

void LoopObserver::end_task() {
  if (running_.empty()) return;
  if (trace_) trace_->end(running_.back().span);
  running_.pop_back();
  expected_job_ = 0;
}

void LoopObserver::on_phase(Phase phase) {
  phase_ = phase;
  if (trace_) trace_->begin_phase(kPhaseNames[std::to_underlying(phase)], turn_);
}

void LoopObserver::on_enter() {
  detector_.on_enter();
  if (trace_ && phase_ == Phase::kScript) {
    entry_span_ = trace_->begin({.name = turn_ == 0 ? "main script" : "end of the loop"});
  }
}

void LoopObserver::on_callback_return() {
  if (trace_ && entry_span_ != 0) trace_->end(std::exchange(entry_span_, 0));
}

void LoopObserver::on_leave() {
  detector_.on_leave();
  running_.clear();
  if (trace_) trace_->end_drain();
}

void LoopObserver::on_output(int descriptor, std::string_view text) {
  if (!trace_) return;
  const double time = trace_->now();
  trace_->add({
      .kind = Kind::kOutput,
      .cause = trace_->running(),
      .number = static_cast<uint32_t>(descriptor),
      .site = current_site(),
      .start = time,
      .end = time,
      .name =
          std::string(text.substr(0, kLongestOutput)) + (text.size() > kLongestOutput ? "…\n" : ""),
  });
}

std::unique_ptr<Observer::JobProbe> LoopObserver::probe_job() {
  if (!trace_) return nullptr;
  const double time = trace_->now();
  const uint32_t task = std::exchange(expected_job_, 0);
  return std::make_unique<TracedJob>(trace_, Span{
                                                 .kind = Kind::kJob,
                                                 .cause = trace_->running(),
                                                 .number = task,
                                                 .site = task != 0 ? last_site_ : current_site(),
                                                 .scheduled = time,
                                                 .ready = time,
                                             });
}

}  // namespace devir::diagnostics
