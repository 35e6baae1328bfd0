#include "bindings/worker/port.h"

namespace devir::messaging {
namespace {

/// A port that is fed while it delivers gives the loop its turn after about this many messages.
constexpr size_t kMessagesPerTurn = 1000;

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

Result<Port*> Port::open(Instance& instance, std::unique_ptr<ChannelEnd> end) {
  Port* port = DEVIR_TRY(make_wrapper<Port>(instance.isolate(), instance, std::move(end)));
  port->mark_open();
  port->end_->set_signal([address = instance.mailbox().address(), self = port->self_] {
    address->post([self] {
      if (*self != nullptr) (*self)->deliver();
    });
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

void Port::deliver() {
  const cppgc::Persistent<Port> survivor(this);  // The listener may close the port.
  size_t budget = std::max(end_->acknowledge(), kMessagesPerTurn);
  is_delivering_ = true;
  for (; budget > 0 && is_started_ && end_ && !instance().is_stopping(); --budget) {
    std::optional<Message> message = end_->receive();
    if (!message) break;
    deliver(std::move(*message));
  }
  is_delivering_ = false;
  if (is_leaving_) detach();
  if (!end_) return;
  if (end_->is_exhausted()) {
    close();
    listener_(instance(), Event::kClose);
  } else if (budget == 0) {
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
