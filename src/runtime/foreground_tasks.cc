#include "runtime/foreground_tasks.h"

#include <chrono>
#include <mutex>
#include <vector>

#include "runtime/instance.h"

namespace devir {

class ForegroundTasks::Runner final : public v8::TaskRunner {
 public:
  Runner(ForegroundTasks& tasks, std::shared_ptr<Mailbox::Address> address)
      : tasks_(&tasks), address_(std::move(address)) {}

  bool IdleTasksEnabled() override { return false; }
  // Every task runs from the loop, and so never inside another.
  [[nodiscard]] bool NonNestableTasksEnabled() const override { return true; }
  [[nodiscard]] bool NonNestableDelayedTasksEnabled() const override { return true; }

  std::vector<std::unique_ptr<v8::Task>> take_pending() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(pending_, {});
  }

 protected:
  void PostTaskImpl(std::unique_ptr<v8::Task> task, const v8::SourceLocation& /*from*/) override {
    const std::scoped_lock lock(mutex_);
    if (address_->post([tasks = tasks_] { tasks->run_pending(); })) {
      pending_.push_back(std::move(task));
    }
  }

  void PostDelayedTaskImpl(std::unique_ptr<v8::Task> task, double seconds,
                           const v8::SourceLocation& /*from*/) override {
    address_->post([tasks = tasks_, task = std::move(task), seconds] mutable {
      tasks->run_later(std::move(task), seconds);
    });
  }

  void PostNonNestableTaskImpl(std::unique_ptr<v8::Task> task,
                               const v8::SourceLocation& from) override {
    PostTaskImpl(std::move(task), from);
  }

  void PostNonNestableDelayedTaskImpl(std::unique_ptr<v8::Task> task, double seconds,
                                      const v8::SourceLocation& from) override {
    PostDelayedTaskImpl(std::move(task), seconds, from);
  }

 private:
  ForegroundTasks* tasks_;
  std::shared_ptr<Mailbox::Address> address_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<v8::Task>> pending_;
};

ForegroundTasks::ForegroundTasks(Instance& instance, std::shared_ptr<Mailbox::Address> address)
    : instance_(instance), runner_(std::make_shared<Runner>(*this, std::move(address))) {}

// V8 may keep the runner for longer than the isolate, which a task must not outlive.
ForegroundTasks::~ForegroundTasks() {
  runner_->take_pending();
}

std::shared_ptr<v8::TaskRunner> ForegroundTasks::runner() const {
  return runner_;
}

bool ForegroundTasks::run_pending() {
  const auto tasks = runner_->take_pending();
  for (const auto& task : tasks) run(*task);
  return !tasks.empty();
}

void ForegroundTasks::run(v8::Task& task) {
  instance_.enter([&] { task.Run(); });
}

void ForegroundTasks::run_later(std::unique_ptr<v8::Task> task, double seconds) {
  const auto entry = delayed_.emplace(delayed_.end());
  *entry = std::make_unique<Timer>(instance_.loop(), [this, entry, task = std::move(task)] {
    run(*task);
    delayed_.erase(entry);  // Destroys this closure, so it comes last.
  });
  (*entry)->set_ref(false);
  using std::chrono::milliseconds;
  (*entry)->start(std::chrono::ceil<milliseconds>(std::chrono::duration<double>(seconds)));
}

}  // namespace devir
