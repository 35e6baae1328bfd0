#pragma once

#include "bindings/worker/channel.h"
#include "runtime/callback.h"
#include "runtime/resource.h"

namespace devir::messaging {

/// An end while it is at home in an instance. Cloning a port moves its end.
class Port final : public Resource {
 public:
  static const WrapperClass kClass;

  /// The first argument of the listener.
  enum class Event : uint8_t { kMessage, kMessageError, kClose };

  static Result<Port*> open(Instance& instance, std::unique_ptr<ChannelEnd> end);

  Port(Instance& instance, std::unique_ptr<ChannelEnd> end)
      : Resource(instance), end_(std::move(end)) {}

  void Trace(cppgc::Visitor* visitor) const override;
  [[nodiscard]] std::string_view kind() const override { return "MessagePort"; }
  [[nodiscard]] bool keeps_loop_alive() const override { return is_referenced_; }

  /// `listener(event, value, transferredObjects)` is called from the loop.
  void listen(v8::Local<v8::Function> listener);

  /// Messages wait until the port is started.
  void set_started(bool started);
  void set_referenced(bool referenced);

  /// Returns false if the message carried the other end, which closes the channel.
  Result<bool> post(v8::Local<v8::Value> value, const Transfers& transfers);

  /// The next message and its transferred objects, started or not.
  Result<std::optional<std::pair<v8::Local<v8::Value>, v8::Local<v8::Value>>>> receive();

  /// Closes the port, which the listener hears of later, but keeps the channel. Null if closed.
  std::unique_ptr<ChannelEnd> detach();

  /// As `detach`, but a port that is delivering first finishes the messages that have arrived.
  void leave();
  [[nodiscard]] bool is_active() const { return is_open() && !is_leaving_; }

  /// Has messages made in the context that `global` belongs to.
  void set_context(v8::Local<v8::Object> global);

 private:
  class Rounds;

  void on_close() override;
  bool wait_for_answer();
  [[nodiscard]] v8::Local<v8::Context> context() const;
  void deliver();
  void deliver(Message message);

  std::unique_ptr<ChannelEnd> end_;
  Callback listener_;
  /// Lets a task in the mailbox find the port, for as long as that is open.
  std::shared_ptr<Port*> self_ = std::make_shared<Port*>(this);
  v8::TracedReference<v8::Context> context_;
  bool is_started_ = false;
  bool is_delivering_ = false;
  bool is_leaving_ = false;
  bool has_posted_ = false;
  uint8_t waits_to_skip_ = 0;
  bool is_referenced_ = false;
};

}  // namespace devir::messaging
