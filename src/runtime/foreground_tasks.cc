#include "runtime/foreground_tasks.h"

#include <chrono>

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

 protected:
  void PostTaskImpl(std::unique_ptr<v8::Task> task, const v8::SourceLocation& /*from*/) override {
    address_->post([tasks = tasks_, task = std::move(task)] { tasks->run(*task); });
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
};

std::shared_ptr<v8::TaskRunner> ForegroundTasks::make_runner(
    std::shared_ptr<Mailbox::Address> address) {
  return std::make_shared<Runner>(*this, std::move(address));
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
