#include "bindings/worker/message.h"

#include <algorithm>

#include "bindings/worker/object_kinds.h"
#include "bindings/worker/port.h"

namespace devir::messaging {
namespace {

constexpr const char* kHostObjects = "internal/messaging/host_objects";
const LibraryExport kDataCloneError{.module = kHostObjects, .name = "dataCloneError"};
const LibraryExport kDescribeClone{.module = kHostObjects, .name = "describeClone"};
const LibraryExport kDescribeTransfers{.module = kHostObjects, .name = "describeTransfers"};
const LibraryExport kRevive{.module = kHostObjects, .name = "revive"};
const LibraryExport kReviveAll{.module = kHostObjects, .name = "reviveAll"};

/// What follows in the stream where V8 leaves an object to us.
enum class HostObject : uint8_t { kDescription, kTransferredIndex, kEndIndex };

template <class T>
v8::Maybe<T> to_maybe(v8::Isolate* isolate, Result<T> result) {
  if (result) return v8::Just(*result);
  throw_failure(isolate, result.error());
  return v8::Nothing<T>();
}

Result<v8::Local<v8::Value>> element(v8::Isolate* isolate, v8::Local<v8::Value> list,
                                     uint32_t index) {
  const auto array = DEVIR_TRY(from_js<v8::Local<v8::Array>>(isolate, list));
  return attempt(array->Get(isolate->GetCurrentContext(), index));
}

}  // namespace

struct Message::Attachments {
  std::vector<std::shared_ptr<v8::BackingStore>> buffers;
  std::vector<std::shared_ptr<v8::BackingStore>> shared_buffers;
  std::vector<v8::CompiledWasmModule> wasm_modules;
  std::vector<std::unique_ptr<ChannelEnd>> ends;

  /// The descriptions of the transferred objects.
  std::optional<Message> objects;
};

class Message::Writer final : public v8::ValueSerializer::Delegate {
 public:
  Writer(v8::Isolate* isolate, const Transfers& transfers)
      : isolate_(isolate),
        context_(isolate->GetCurrentContext()),
        transfers_(transfers),
        kinds_(Instance::of(isolate).state<ObjectKinds>()),
        serializer_(isolate, this) {}

  Result<Message> write(v8::Local<v8::Value> value) {
    for (const auto [index, buffer] : std::views::enumerate(transfers_.buffers)) {
      if (!buffer->IsDetachable()) return refuse("Cannot transfer object of unsupported type.");
      serializer_.TransferArrayBuffer(index, buffer);
    }
    serializer_.WriteHeader();
    DEVIR_TRY(attempt(serializer_.WriteValue(context_, value)));
    const auto [data, size] = serializer_.Release();
    message_.data_ = Bytes::adopt(data, size);
    DEVIR_TRY(transfer());
    return std::move(message_);
  }

  void ThrowDataCloneError(v8::Local<v8::String> text) override {
    if (const auto error = call(isolate_, kDataCloneError, text)) isolate_->ThrowException(*error);
  }

  bool HasCustomHostObject(v8::Isolate* /*isolate*/) override { return true; }

  v8::Maybe<bool> IsHostObject(v8::Isolate* /*isolate*/, v8::Local<v8::Object> object) override {
    return to_maybe(isolate_, kinds_.is_host_object(object));
  }

  v8::Maybe<bool> WriteHostObject(v8::Isolate* /*isolate*/, v8::Local<v8::Object> object) override {
    return to_maybe(isolate_, write_host_object(object));
  }

  v8::Maybe<uint32_t> GetSharedArrayBufferId(v8::Isolate* /*isolate*/,
                                             v8::Local<v8::SharedArrayBuffer> buffer) override {
    return append(message_.attachments().shared_buffers, buffer->GetBackingStore());
  }

  v8::Maybe<uint32_t> GetWasmModuleTransferId(v8::Isolate* /*isolate*/,
                                              v8::Local<v8::WasmModuleObject> module) override {
    return append(message_.attachments().wasm_modules, module->GetCompiledModule());
  }

 private:
  static v8::Maybe<uint32_t> append(auto& list, auto item) {
    list.push_back(std::move(item));
    return v8::Just(static_cast<uint32_t>(list.size() - 1));
  }

  Failure refuse(std::string_view reason) {
    ThrowDataCloneError(intern(isolate_, reason));
    return Failure::thrown();
  }

  Result<bool> write_host_object(v8::Local<v8::Object> object) {
    const auto& moved = transfers_.objects;
    if (const auto found = std::ranges::find(moved, object); found != moved.end()) {
      return write_index(HostObject::kTransferredIndex, found - moved.begin());
    }
    if (Wrapper* port = Wrapper::unwrap(isolate_, object, Port::kClass)) {
      ports_.emplace_back(static_cast<Port*>(port));
      return write_index(HostObject::kEndIndex, ports_.size() - 1);
    }
    if (DEVIR_TRY(kinds_.is_uncloneable(object)))
      return refuse("Cannot clone object of unsupported type.");
    const auto description = DEVIR_TRY(call(isolate_, kDescribeClone, object));
    serializer_.WriteUint32(std::to_underlying(HostObject::kDescription));
    return attempt(serializer_.WriteValue(context_, description));
  }

  bool write_index(HostObject kind, size_t index) {
    serializer_.WriteUint32(std::to_underlying(kind));
    serializer_.WriteUint32(index);
    return true;
  }

  /// Fails for the memory that small Buffers share.
  bool detach(v8::Local<v8::ArrayBuffer> buffer) {
    const v8::TryCatch ignored(isolate_);
    return buffer->Detach({}).IsJust();
  }

  Result<void> transfer() {
    if (!transfers_.objects.empty()) {
      const auto parts = DEVIR_TRY(call(isolate_, kDescribeTransfers, transfers_.objects));
      const auto inner =
          DEVIR_TRY(from_js<Transfers>(isolate_, DEVIR_TRY(element(isolate_, parts, 1))));
      message_.attachments().objects =
          DEVIR_TRY(Message::write(isolate_, DEVIR_TRY(element(isolate_, parts, 0)), inner));
    }
    for (const auto buffer : transfers_.buffers) {
      // A getter may have detached it since lib/ looked.
      if (buffer->WasDetached())
        return refuse("An ArrayBuffer is detached and could not be cloned");
      message_.attachments().buffers.push_back(buffer->GetBackingStore());
      if (!detach(buffer)) return refuse("Cannot transfer object of unsupported type.");
    }
    for (const auto& port : ports_) {
      auto end = port->detach();
      if (!end) return refuse("The port is already detached");
      message_.attachments().ends.push_back(std::move(end));
    }
    return {};
  }

  v8::Isolate* isolate_;
  v8::Local<v8::Context> context_;
  const Transfers& transfers_;
  ObjectKinds& kinds_;
  v8::ValueSerializer serializer_;
  Message message_;
  std::vector<cppgc::Persistent<Port>> ports_;
};

class Message::Reader final : public v8::ValueDeserializer::Delegate {
 public:
  Reader(v8::Isolate* isolate, v8::Local<v8::Context> context, Message& message)
      : isolate_(isolate),
        context_(context),
        attachments_(message.attachments_.get()),
        objects_(v8::Undefined(isolate)),
        deserializer_(isolate, message.data_.data(), message.data_.size(), this) {}

  Result<Content> read() {
    if (attachments_ != nullptr) DEVIR_TRY(take_transfers());
    DEVIR_TRY(attempt(deserializer_.ReadHeader(context_)));
    return Content{.value = DEVIR_TRY(attempt(deserializer_.ReadValue(context_))),
                   .objects = objects_};
  }

  v8::MaybeLocal<v8::Object> ReadHostObject(v8::Isolate* /*isolate*/) override {
    const v8::Isolate::AllowJavascriptExecutionScope reviving(isolate_);
    const auto object = read_host_object().and_then(
        [this](auto value) { return from_js<v8::Local<v8::Object>>(isolate_, value); });
    if (object) return *object;
    throw_failure(isolate_, object.error());
    return {};
  }

  v8::MaybeLocal<v8::SharedArrayBuffer> GetSharedArrayBufferFromId(v8::Isolate* /*isolate*/,
                                                                   uint32_t id) override {
    return v8::SharedArrayBuffer::New(isolate_, attachments_->shared_buffers[id]);
  }

  v8::MaybeLocal<v8::WasmModuleObject> GetWasmModuleFromId(v8::Isolate* /*isolate*/,
                                                           uint32_t id) override {
    return v8::WasmModuleObject::FromCompiledModule(isolate_, attachments_->wasm_modules[id]);
  }

 private:
  Result<void> take_transfers() {
    for (auto [index, store] : std::views::enumerate(attachments_->buffers)) {
      deserializer_.TransferArrayBuffer(index, v8::ArrayBuffer::New(isolate_, std::move(store)));
    }
    if (!attachments_->objects) return {};
    const Content descriptions = DEVIR_TRY(attachments_->objects->read(isolate_, context_));
    objects_ = DEVIR_TRY(call(isolate_, kReviveAll, descriptions.value));
    return {};
  }

  uint32_t read_number() {
    uint32_t number = 0;
    check(deserializer_.ReadUint32(&number), "a message is read as it was written");
    return number;
  }

  JsResult read_host_object() {
    switch (static_cast<HostObject>(read_number())) {
      case HostObject::kDescription:
        return call(isolate_, kRevive, DEVIR_TRY(attempt(deserializer_.ReadValue(context_))));
      case HostObject::kTransferredIndex:
        return element(isolate_, objects_, read_number());
      case HostObject::kEndIndex:
        auto& end = attachments_->ends[read_number()];
        return to_js(isolate_, DEVIR_TRY(Port::open(Instance::of(isolate_), std::move(end))));
    }
    std::unreachable();
  }

  v8::Isolate* isolate_;
  v8::Local<v8::Context> context_;
  Attachments* attachments_;
  v8::Local<v8::Value> objects_;
  v8::ValueDeserializer deserializer_;
};

Message::Message() = default;
Message::Message(Message&&) noexcept = default;
Message& Message::operator=(Message&&) noexcept = default;
Message::~Message() = default;

Message::Attachments& Message::attachments() {
  if (!attachments_) attachments_ = std::make_unique<Attachments>();
  return *attachments_;
}

Result<Message> Message::write(v8::Isolate* isolate, v8::Local<v8::Value> value,
                               const Transfers& transfers) {
  if (!transfers.buffers.empty() || !transfers.objects.empty())
    return Writer(isolate, transfers).write(value);
  Message message;
  if (value->IsNumber()) {
    message.form_ = Form::kNumber;
    message.number_ = value.As<v8::Number>()->Value();
  } else if (value->IsString() && value.As<v8::String>()->IsOneByte()) {
    const auto text = value.As<v8::String>();
    message.form_ = Form::kLatin1;
    message.data_ = DEVIR_TRY(Bytes::allocate(text->Length()));
    text->WriteOneByteV2(isolate, 0, text->Length(), message.data_.data());
  } else {
    return Writer(isolate, transfers).write(value);
  }
  return message;
}

Result<Message::Content> Message::read(v8::Isolate* isolate, v8::Local<v8::Context> context) {
  if (form_ == Form::kSerialized) return Reader(isolate, context, *this).read();
  const v8::Local<v8::Value> none = v8::Undefined(isolate);
  if (form_ == Form::kNumber)
    return Content{.value = v8::Number::New(isolate, number_), .objects = none};
  return Content{.value = DEVIR_TRY(string_from_latin1(isolate, data_.view())), .objects = none};
}

Result<Message> Message::copy() const {
  Message copy;
  copy.form_ = form_;
  copy.number_ = number_;
  copy.data_ = DEVIR_TRY(Bytes::copy(data_.view()));
  if (attachments_) {
    copy.attachments().shared_buffers = attachments_->shared_buffers;
    copy.attachments().wasm_modules = std::vector(attachments_->wasm_modules);
  }
  return copy;
}

bool Message::carries_peer_of(const ChannelEnd& end) const {
  if (!attachments_) return false;
  if (attachments_->objects && attachments_->objects->carries_peer_of(end)) return true;
  return std::ranges::any_of(attachments_->ends,
                             [&](const auto& carried) { return carried->is_peer_of(end); });
}

}  // namespace devir::messaging

namespace devir {

Result<messaging::Transfers> Convert<messaging::Transfers>::from_js(v8::Isolate* isolate,
                                                                    v8::Local<v8::Value> value) {
  messaging::Transfers transfers;
  if (value->IsUndefined()) return transfers;
  for (const auto item :
       DEVIR_TRY(devir::from_js<std::vector<v8::Local<v8::Object>>>(isolate, value))) {
    if (item->IsArrayBuffer()) {
      transfers.buffers.push_back(item.As<v8::ArrayBuffer>());
    } else {
      transfers.objects.push_back(item);
    }
  }
  return transfers;
}

}  // namespace devir
