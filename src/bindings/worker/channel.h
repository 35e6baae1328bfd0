#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "bindings/worker/message.h"
#include "support/pinned.h"

namespace devir::messaging {

/// Ends that get each other's messages.
class Channel : Pinned {
 public:
  enum class Kind : uint8_t {
    kPair,       ///< Ends when one of the two leaves.
    kBroadcast,  ///< Members come and go.
  };

  explicit Channel(Kind kind) : kind_(kind) {}

 private:
  friend ChannelEnd;

  const Kind kind_;
  std::mutex mutex_;  ///< Guards the members' queues too.
  std::vector<ChannelEnd*> members_;
  bool has_ended_ = false;
};

/// A place in a channel, with the messages that wait there. It moves between threads as a whole.
class ChannelEnd : Pinned {
 public:
  /// Called on any thread, with the channel locked.
  using Signal = std::move_only_function<void()>;

  explicit ChannelEnd(std::shared_ptr<Channel> channel);
  ~ChannelEnd();

  /// `signal` is called once when there is news, and then not again before `acknowledge`.
  void set_signal(Signal signal);

  void acknowledge();

  /// How many messages wait. It takes no lock, so that it can be polled.
  [[nodiscard]] size_t waiting() const { return waiting_.load(std::memory_order_relaxed); }

  /// Signals again if there is still news.
  void remind();

  Result<void> send(Message message);
  std::optional<Message> receive();

  /// Whether the other side has left, and all that it sent has been received.
  [[nodiscard]] bool is_exhausted() const;
  [[nodiscard]] bool is_peer_of(const ChannelEnd& other) const {
    return channel_ == other.channel_;
  }

 private:
  void signal_if_news();

  std::shared_ptr<Channel> channel_;
  std::deque<Message> queue_;
  std::atomic<size_t> waiting_ = 0;
  Signal signal_;
  bool is_signalled_ = false;
};

}  // namespace devir::messaging
