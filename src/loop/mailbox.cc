#include "loop/mailbox.h"

#include <utility>

#include "support/check.h"

namespace devir {

bool Mailbox::Address::post(Task task) {
  const std::scoped_lock lock(mutex_);
  if (wake_ == nullptr) return false;
  tasks_.push_back(std::move(task));
  if (tasks_.size() == 1) uv_async_send(wake_);
  return true;
}

bool Mailbox::Address::is_open() {
  const std::scoped_lock lock(mutex_);
  return wake_ != nullptr;
}

Mailbox::Mailbox(uv_loop_t& loop) {
  auto on_wake = [](uv_async_t* wake) { owner_of<Mailbox>(wake)->deliver(); };
  check(wake_.open(uv_async_init, loop, this, +on_wake) == 0, "a loop has its wake-up descriptor");
  wake_.set_ref(false);
  address_->wake_ = wake_.get();
}

Mailbox::~Mailbox() {
  std::vector<Task> dropped;  // Destroyed after the lock is released: a task may own an address.
  const std::scoped_lock lock(address_->mutex_);
  address_->wake_ = nullptr;
  dropped.swap(address_->tasks_);
}

void Mailbox::hold() {
  if (holds_++ == 0) wake_.set_ref(true);
}

void Mailbox::release() {
  if (--holds_ == 0) wake_.set_ref(false);
}

void Mailbox::deliver() {
  std::vector<Task> batch;
  {
    const std::scoped_lock lock(address_->mutex_);
    batch.swap(address_->tasks_);
  }
  for (Task& task : batch) std::exchange(task, nullptr)();
}

}  // namespace devir
