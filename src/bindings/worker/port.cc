#include "bindings/worker/port.h"

#include <chrono>
#include <thread>

namespace devir::messaging {
namespace {

/// A port that is fed while it delivers gives the loop its turn after about this many messages.
constexpr size_t kMessagesPerTurn = 1000;

using Clock = std::chrono::steady_clock;

/// For how long ports that answer each other may keep the loop from its other work.
constexpr std::chrono::microseconds kLongestRound{500};

/// About what it costs to put a thread to sleep and wake it.
constexpr std::chrono::microseconds kLongestWait{25};
constexpr uint8_t kWaitsSkippedAfterMiss = 32;

constexpr Export kMethods[] = {
    method<&Port::listen>("listen"),
    method<&Port::set_started>("setStarted"),
    method<&Port::set_referenced>("setReferenced"),
    method<&Port::keeps_loop_alive>("isReferenced"),
    method<&Port::is_active>("isOpen"),
    method<&Port::set_context>("setContext"),
    method<&Port::post>("post"),
    method<&Port::receive>("receive"),
    method<&Port::leave>("close"),
};

}  // namespace

const WrapperClass Port::kClass{.name = "Port", .methods = kMethods};

/// Delivers for a port, and then for the ports of this thread that got messages meanwhile, which
/// saves each of them a turn of the loop.
class Port::Rounds {
 public:
  void run(std::shared_ptr<Port*> first) {
    deadline_ = Clock::now() + kLongestRound;
    for (ready_.push_back(std::move(first)); !ready_.empty();) {
      Port* port = *ready_.front();
      ready_.pop_front();
      if (port != nullptr) port->deliver();
    }
    deadline_ = {};
  }

  bool join(const std::shared_ptr<Port*>& port) {
    if (!has_time()) return false;
    ready_.push_back(port);
    return true;
  }

  [[nodiscard]] bool has_time() const {
    return deadline_ != Clock::time_point() && Clock::now() < deadline_;
  }
  [[nodiscard]] bool has_others() const { return !ready_.empty(); }

 private:
  std::deque<std::shared_ptr<Port*>> ready_;
  Clock::time_point deadline_;
};

Result<Port*> Port::open(Instance& instance, std::unique_ptr<ChannelEnd> end) {
  Port* port = DEVIR_TRY(make_wrapper<Port>(instance.isolate(), instance, std::move(end)));
  port->mark_open();
  port->end_->set_signal([rounds = &instance.state<Rounds>(), thread = std::this_thread::get_id(),
                          address = instance.mailbox().address(), self = port->self_] {
    if (thread == std::this_thread::get_id() && rounds->join(self)) return;
    address->post([rounds, self] { rounds->run(self); });
  });
  return port;
}

void Port::Trace(cppgc::Visitor* visitor) const {
  Resource::Trace(visitor);
  listener_.Trace(visitor);
  visitor->Trace(context_);
}

void Port::listen(v8::Local<v8::Function> listener) {
  listener_.set(instance().isolate(), listener);
}

void Port::set_started(bool started) {
  is_started_ = started;
  if (started && end_) end_->remind();
}

void Port::set_referenced(bool referenced) {
  if (referenced == is_referenced_ || (referenced && !is_open())) return;
  is_referenced_ = referenced;
  referenced ? instance().mailbox().hold() : instance().mailbox().release();
}

Result<bool> Port::post(v8::Local<v8::Value> value, const Transfers& transfers) {
  Message message = DEVIR_TRY(Message::write(instance().isolate(), value, transfers));
  if (!is_active()) return true;
  if (message.carries_peer_of(*end_)) return false;
  DEVIR_TRY(end_->send(std::move(message)));
  has_posted_ = true;
  return true;
}

Result<std::optional<std::pair<v8::Local<v8::Value>, v8::Local<v8::Value>>>> Port::receive() {
  std::optional<Message> message = end_ ? end_->receive() : std::nullopt;
  if (!message) return std::nullopt;
  if (end_->is_exhausted()) end_->remind();
  const auto content = DEVIR_TRY(message->read(instance().isolate(), context()));
  return std::pair(content.value, content.objects);
}

std::unique_ptr<ChannelEnd> Port::detach() {
  if (!end_) return nullptr;
  std::unique_ptr<ChannelEnd> end = std::move(end_);
  end->set_signal(nullptr);
  if (listener_) {
    instance().scheduler().defer([port = cppgc::Persistent<Port>(this)] {
      port->listener_(port->instance(), Event::kClose);
    });
  }
  close();
  return end;
}

void Port::leave() {
  is_leaving_ = true;
  if (!is_delivering_) detach();
}

void Port::set_context(v8::Local<v8::Object> global) {
  v8::Isolate* isolate = instance().isolate();
  context_.Reset(isolate, global->GetCreationContext(isolate).FromMaybe(instance().context()));
}

v8::Local<v8::Context> Port::context() const {
  return context_.IsEmpty() ? instance().context() : context_.Get(instance().isolate());
}

void Port::on_close() {
  *self_ = nullptr;
  end_.reset();
  set_referenced(false);
}

/// Polls briefly after a listener has sent something, for as long as answers come that soon.
bool Port::wait_for_answer() {
  const Rounds& rounds = instance().state<Rounds>();
  if (!std::exchange(has_posted_, false) || rounds.has_others() || !rounds.has_time()) return false;
  if (waits_to_skip_ > 0) {
    --waits_to_skip_;
    return false;
  }
  for (const auto deadline = Clock::now() + kLongestWait; Clock::now() < deadline;) {
    if (end_->waiting() > 0) return true;
    std::this_thread::yield();
  }
  waits_to_skip_ = kWaitsSkippedAfterMiss;
  return false;
}

void Port::deliver() {
  const cppgc::Persistent<Port> survivor(this);  // The listener may close the port.
  is_delivering_ = true;
  has_posted_ = false;
  for (size_t budget = std::max(end_->waiting(), kMessagesPerTurn);
       budget > 0 && is_started_ && end_ && !instance().is_stopping(); --budget) {
    if (end_->waiting() == 0 && !wait_for_answer()) break;
    if (std::optional<Message> message = end_->receive()) deliver(std::move(*message));
  }
  is_delivering_ = false;
  if (is_leaving_) detach();
  if (!end_) return;

  end_->acknowledge();
  if (end_->is_exhausted()) {
    close();
    listener_(instance(), Event::kClose);
  } else if (is_started_ && !instance().is_stopping()) {
    end_->remind();
  }
}

void Port::deliver(Message message) {
  if (!listener_) return;
  v8::Isolate* isolate = instance().isolate();
  instance().enter([&]() -> JsResult {
    v8::Local<v8::Value> problem;
    const auto content = [&] {
      const v8::TryCatch catcher(isolate);
      auto result = message.read(isolate, context());
      if (!result) throw_failure(isolate, result.error());
      if (catcher.CanContinue()) problem = catcher.Exception();
      return result;
    }();
    if (content)
      return listener_.invoke(isolate, Event::kMessage, content->value, content->objects);
    if (problem.IsEmpty()) return Failure::thrown();
    return listener_.invoke(isolate, Event::kMessageError, problem);
  });
}

}  // namespace devir::messaging
