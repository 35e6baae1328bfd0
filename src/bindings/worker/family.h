#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "bindings/worker/channel.h"

namespace devir::messaging {

/// What a main instance shares with its workers and theirs, and with no other runtime of the host.
class Family : Pinned {
 public:
  uint32_t next_thread_id() { return ++last_thread_id_; }

  std::shared_ptr<Channel> broadcast_channel(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    if (auto channel = channels_[name].lock()) return channel;
    if (channels_.size() >= purge_size_) {
      std::erase_if(channels_, [](const auto& entry) { return entry.second.expired(); });
      purge_size_ = std::max(purge_size_, channels_.size() * 2);
    }
    auto channel = std::make_shared<Channel>(Channel::Kind::kBroadcast);
    channels_[name] = channel;
    return channel;
  }

 private:
  std::atomic<uint32_t> last_thread_id_ = 0;
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<Channel>> channels_;
  size_t purge_size_ = 64;
};

/// An instance's place in its family, as its state.
struct Membership {
  std::shared_ptr<Family> family = std::make_shared<Family>();
  uint32_t thread_id = 0;
};

}  // namespace devir::messaging
