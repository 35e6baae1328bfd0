#include "bindings/worker/channel.h"

namespace devir::messaging {

ChannelEnd::ChannelEnd(std::shared_ptr<Channel> channel) : channel_(std::move(channel)) {
  const std::scoped_lock lock(channel_->mutex_);
  channel_->members_.push_back(this);
}

ChannelEnd::~ChannelEnd() {
  const std::scoped_lock lock(channel_->mutex_);
  std::erase(channel_->members_, this);
  if (channel_->kind_ == Channel::Kind::kBroadcast) return;
  channel_->has_ended_ = true;
  for (ChannelEnd* peer : channel_->members_) peer->signal_if_news();
}

void ChannelEnd::signal_if_news() {
  if (is_signalled_ || !signal_ || (queue_.empty() && !channel_->has_ended_)) return;
  is_signalled_ = true;
  signal_();
}

void ChannelEnd::set_signal(Signal signal) {
  const std::scoped_lock lock(channel_->mutex_);
  signal_ = std::move(signal);
  is_signalled_ = false;
  signal_if_news();
}

void ChannelEnd::acknowledge() {
  const std::scoped_lock lock(channel_->mutex_);
  is_signalled_ = false;
}

void ChannelEnd::remind() {
  const std::scoped_lock lock(channel_->mutex_);
  signal_if_news();
}

Result<void> ChannelEnd::send(Message message) {
  const std::scoped_lock lock(channel_->mutex_);
  size_t receivers = channel_->members_.size() - 1;
  for (ChannelEnd* member : channel_->members_) {
    if (member == this) continue;
    // NOLINTNEXTLINE(*-use-after-move): only the last receiver gets the original.
    member->queue_.push_back(--receivers == 0 ? std::move(message) : DEVIR_TRY(message.copy()));
    member->waiting_ = member->queue_.size();
    member->signal_if_news();
  }
  return {};
}

std::optional<Message> ChannelEnd::receive() {
  const std::scoped_lock lock(channel_->mutex_);
  if (queue_.empty()) return std::nullopt;
  Message message = std::move(queue_.front());
  queue_.pop_front();
  waiting_ = queue_.size();
  return message;
}

bool ChannelEnd::is_exhausted() const {
  const std::scoped_lock lock(channel_->mutex_);
  return channel_->has_ended_ && queue_.empty();
}

}  // namespace devir::messaging
