#pragma once

#include <optional>

#include "bindings/diagnostics/block_detector.h"
#include "bindings/diagnostics/sites.h"
#include "bindings/diagnostics/trace.h"
#include "bindings/diagnostics/watchdog.h"
#include "loop/before_poll.h"

namespace devir::diagnostics {

/// The diagnostics that the command line asks for.
struct Plan {
  /// Absolute. Empty if the loop is not traced.
  std::string trace_path;
  std::optional<double> blocked_limit;
  bool reports_on_interrupt = false;
  bool has_virtual_time = false;
};

/// Carries out a plan for one instance, as its observer.
class LoopObserver final : public Observer {
 public:
  explicit LoopObserver(Instance& instance);
  ~LoopObserver() override;

  void start(Plan plan);
  void catch_signals();

  /// Writes the trace file, if there is to be one. Safe on any thread.
  Result<void> write_trace();

  /// For a task that is being scheduled.
  Sites::Capture capture();
  void expect_job(uint32_t task) { expected_job_ = task; }

  void begin_task(Span span);
  void end_task();

  [[nodiscard]] const Sites& sites() const { return sites_; }
  [[nodiscard]] Trace* trace() const { return trace_.get(); }

  void on_phase(Phase phase) override;
  void on_enter() override;
  void on_callback_return() override;
  void on_leave() override;
  void on_blocking_call_return() override { detector_.sample(); }
  void on_output(int descriptor, std::string_view text) override;
  SiteId current_site() override { return capture().site; }
  std::unique_ptr<JobProbe> probe_job() override;

 private:
  struct RunningTask {
    SiteId site;
    uint32_t span;
  };

  void on_signal(int signal);

  Instance& instance_;
  Plan plan_;
  Sites sites_;
  std::shared_ptr<Trace> trace_;  // Shared with the jobs on the pool, which may outlive this.
  std::mutex file_mutex_;
  BlockDetector detector_;

  std::vector<RunningTask> running_;
  SiteId last_site_ = 0;
  uint32_t expected_job_ = 0;
  uint32_t entry_span_ = 0;
  uint32_t turn_ = 0;
  Phase phase_ = Phase::kScript;

  std::optional<BeforePoll> before_poll_;
  std::optional<Watchdog> watchdog_;
};

}  // namespace devir::diagnostics
