// Structured clones, and the channels that carry them.

#include "bindings/worker/family.h"
#include "bindings/worker/object_kinds.h"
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

void mark_as_uncloneable(Instance& instance, v8::Local<v8::Object> object) {
  instance.state<ObjectKinds>().mark_as_uncloneable(object);
}

Result<ObjectKinds::Kind> kind_of(Instance& instance, v8::Local<v8::Object> object) {
  return instance.state<ObjectKinds>().kind_of(object);
}

Result<std::optional<v8::Local<v8::Array>>> names_of(Instance& instance,
                                                     v8::Local<v8::Object> object) {
  const auto filter = static_cast<v8::PropertyFilter>(v8::ONLY_ENUMERABLE | v8::SKIP_SYMBOLS);
  const auto names = DEVIR_TRY(attempt(object->GetPropertyNames(
      instance.context(), v8::KeyCollectionMode::kOwnOnly, filter, v8::IndexFilter::kSkipIndices)));
  return names->Length() == 0 ? std::nullopt : std::optional(names);
}

constexpr Export kExports[] = {
    function<kind_of>("kindOf"),
    function<names_of>("namesOf"),
    function<clone>("clone"),
    function<create_channel>("createChannel"),
    function<join_broadcast>("joinBroadcast"),
    function<mark_as_uncloneable>("markAsUncloneable"),
};

}  // namespace

extern constexpr Binding messaging_binding{kExports};

}  // namespace devir
