#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "loop/handle.h"
#include "support/pinned.h"

namespace devir {

/// Carries tasks from any thread to a loop's thread, where they run in order in the poll phase.
class Mailbox : Pinned {
 public:
  using Task = std::move_only_function<void()>;

  /// The end that other threads hold. It may outlive the mailbox and its loop.
  class Address : Pinned {
   public:
    /// Returns false, and drops the task, if the mailbox is gone.
    bool post(Task task);
    [[nodiscard]] bool is_open();

   private:
    friend Mailbox;

    std::mutex mutex_;
    std::vector<Task> tasks_;
    uv_async_t* wake_ = nullptr;
  };

  explicit Mailbox(uv_loop_t& loop);

  /// Drops the tasks that have not run.
  ~Mailbox();

  [[nodiscard]] const std::shared_ptr<Address>& address() const { return address_; }

  /// The mailbox keeps the loop alive while `hold` has been called more often than `release`.
  void hold();
  void release();

 private:
  void deliver();

  Handle<uv_async_t> wake_;
  std::shared_ptr<Address> address_ = std::make_shared<Address>();
  size_t holds_ = 0;
};

}  // namespace devir
