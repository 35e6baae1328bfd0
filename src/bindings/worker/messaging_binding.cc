// Structured clones, and the channels that carry them.

#include "bindings/worker/family.h"
#include "bindings/worker/port.h"

namespace devir {
namespace {

using namespace messaging;

JsResult clone(Instance& instance, v8::Local<v8::Value> value, const Transfers& transfers) {
  Message message = DEVIR_TRY(Message::write(instance.isolate(), value, transfers));
  return DEVIR_TRY(message.read(instance.isolate(), instance.context())).value;
}

Result<std::pair<Port*, Port*>> create_channel(Instance& instance) {
  const auto channel = std::make_shared<Channel>(Channel::Kind::kPair);
  Port* first = DEVIR_TRY(Port::open(instance, std::make_unique<ChannelEnd>(channel)));
  return std::pair(first, DEVIR_TRY(Port::open(instance, std::make_unique<ChannelEnd>(channel))));
}

Result<Port*> join_broadcast(Instance& instance, const std::string& name) {
  const auto channel = instance.state<Membership>().family->broadcast_channel(name);
  return Port::open(instance, std::make_unique<ChannelEnd>(channel));
}

constexpr Export kExports[] = {
    function<clone>("clone"),
    function<create_channel>("createChannel"),
    function<join_broadcast>("joinBroadcast"),
    function<mark_as_uncloneable>("markAsUncloneable"),
};

}  // namespace

extern constexpr Binding messaging_binding{kExports};

}  // namespace devir
