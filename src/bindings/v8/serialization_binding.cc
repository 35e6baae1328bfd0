// V8's wire format, step by step, for the classes of node:v8.

#include "engine/call.h"
#include "engine/wrapper.h"

namespace devir {
namespace {

using Object = v8::Local<v8::Object>;
using Value = v8::Local<v8::Value>;

/// A wrapper whose work JavaScript can extend, with methods of another object.
class Extensible : public Wrapper {
 public:
  void Trace(cppgc::Visitor* visitor) const override {
    Wrapper::Trace(visitor);
    visitor->Trace(owner_);
  }

 protected:
  Extensible(v8::Isolate* isolate, Object owner) : isolate_(isolate), owner_(isolate, owner) {}

  [[nodiscard]] v8::Isolate* isolate() const { return isolate_; }
  [[nodiscard]] v8::Local<v8::Context> context() const { return isolate_->GetCurrentContext(); }

  /// Calls the owner's method. Empty if it has none.
  template <class T>
  Result<std::optional<T>> ask(std::string_view name, Value argument = {}) {
    const Object owner = owner_.Get(isolate_);
    const Value method = DEVIR_TRY(attempt(owner->Get(context(), intern(isolate_, name))));
    if (!method->IsFunction()) return std::nullopt;
    const v8::Isolate::AllowJavascriptExecutionScope allowed(isolate_);
    const Value answer = DEVIR_TRY(attempt(
        method.As<v8::Function>()->Call(context(), owner, argument.IsEmpty() ? 0 : 1, &argument)));
    return DEVIR_TRY(from_js<T>(isolate_, answer));
  }

 private:
  v8::Isolate* isolate_;
  v8::TracedReference<v8::Object> owner_;
};

class Serializer final : public Extensible, v8::ValueSerializer::Delegate {
 public:
  static const WrapperClass kClass;

  Serializer(v8::Isolate* isolate, Object owner) : Extensible(isolate, owner) {}

  void write_header() { stream().WriteHeader(); }
  void write_uint32(uint32_t value) { stream().WriteUint32(value); }
  void write_double(double value) { stream().WriteDouble(value); }
  void write_bytes(ByteView bytes) { stream().WriteRawBytes(bytes.data(), bytes.size()); }
  void write_uint64(uint32_t high, uint32_t low) {
    stream().WriteUint64((uint64_t{high} << 32) | low);
  }

  Result<bool> write_value(Value value) {
    ++depth_;
    const auto written = stream().WriteValue(context(), value);
    --depth_;
    return attempt(written);
  }

  void transfer(uint32_t id, v8::Local<v8::ArrayBuffer> buffer) {
    stream().TransferArrayBuffer(id, buffer);
  }

  void set_views_are_host_objects(bool on) {
    views_are_host_objects_ = on;
    if (stream_) stream_->SetTreatArrayBufferViewsAsHostObjects(on);
  }

  /// Also lets go of the objects that were written, which V8 keeps for as long as its stream.
  Result<Bytes> release() {
    if (depth_ > 0) return error("ERR_INVALID_STATE", "A value is still being written");
    const auto [data, size] = stream().Release();
    stream_.reset();
    return Bytes::adopt(data, size);
  }

 private:
  v8::ValueSerializer& stream() {
    if (!stream_) {
      stream_.emplace(isolate(), static_cast<Delegate*>(this));
      stream_->SetTreatArrayBufferViewsAsHostObjects(views_are_host_objects_);
    }
    return *stream_;
  }

  void ThrowDataCloneError(v8::Local<v8::String> message) override {
    const auto error = ask<Value>("_getDataCloneError", message);
    if (error) isolate()->ThrowException(error->value_or(v8::Exception::Error(message)));
  }

  v8::Maybe<bool> WriteHostObject(v8::Isolate* isolate, Object object) override {
    const auto answer = ask<Value>("_writeHostObject", object);
    if (!answer) return v8::Nothing<bool>();
    return *answer ? v8::Just(true) : Delegate::WriteHostObject(isolate, object);
  }

  v8::Maybe<uint32_t> GetSharedArrayBufferId(v8::Isolate* isolate,
                                             v8::Local<v8::SharedArrayBuffer> buffer) override {
    const auto id = ask<uint32_t>("_getSharedArrayBufferId", buffer);
    if (id) return *id ? v8::Just(**id) : Delegate::GetSharedArrayBufferId(isolate, buffer);
    throw_failure(isolate, id.error());
    return v8::Nothing<uint32_t>();
  }

  std::optional<v8::ValueSerializer> stream_;
  bool views_are_host_objects_ = false;
  int depth_ = 0;
};

class Deserializer final : public Extensible, v8::ValueDeserializer::Delegate {
 public:
  static const WrapperClass kClass;

  Deserializer(v8::Isolate* isolate, Object owner, HeldBytes input)
      : Extensible(isolate, owner), input_(std::move(input)) {
    rewind();
  }

  Result<bool> read_header() { return attempt(stream_->ReadHeader(context())); }
  [[nodiscard]] uint32_t version() const { return stream_->GetWireFormatVersion(); }

  JsResult read_value() {
    ++depth_;
    const auto value = stream_->ReadValue(context());
    --depth_;
    return attempt(value);
  }

  Result<uint32_t> read_uint32() {
    uint32_t value = 0;
    if (!stream_->ReadUint32(&value)) return error("", "ReadUint32() failed");
    return value;
  }

  Result<std::pair<uint32_t, uint32_t>> read_uint64() {
    uint64_t value = 0;
    if (!stream_->ReadUint64(&value)) return error("", "ReadUint64() failed");
    return std::pair(static_cast<uint32_t>(value >> 32), static_cast<uint32_t>(value));
  }

  Result<double> read_double() {
    double value = 0;
    if (!stream_->ReadDouble(&value)) return error("", "ReadDouble() failed");
    return value;
  }

  /// Passes over `size` bytes, and returns where in the input they start.
  Result<ptrdiff_t> skip(size_t size) {
    const void* start = nullptr;
    if (!stream_->ReadRawBytes(size, &start)) return error("", "ReadRawBytes() failed");
    return static_cast<const uint8_t*>(start) - input_.span().data();
  }

  Result<void> transfer(uint32_t id, Value buffer) {
    if (buffer->IsSharedArrayBuffer()) {
      stream_->TransferSharedArrayBuffer(id, buffer.As<v8::SharedArrayBuffer>());
    } else {
      stream_->TransferArrayBuffer(
          id, DEVIR_TRY(from_js<v8::Local<v8::ArrayBuffer>>(isolate(), buffer)));
    }
    return {};
  }

  /// Lets go of the objects that were read, which V8 keeps for as long as its stream.
  void rewind() {
    if (depth_ > 0) return;
    stream_ = std::make_unique<v8::ValueDeserializer>(
        isolate(), input_.span().data(), input_.span().size(), static_cast<Delegate*>(this));
  }

 private:
  v8::MaybeLocal<v8::Object> ReadHostObject(v8::Isolate* isolate) override {
    const auto object = ask<Value>("_readHostObject");
    if (!object) return {};
    if (!*object) return Delegate::ReadHostObject(isolate);
    if ((**object)->IsObject()) return (*object)->As<v8::Object>();
    isolate->ThrowException(
        v8::Exception::TypeError(intern(isolate, "readHostObject must return an object")));
    return {};
  }

  HeldBytes input_;
  std::unique_ptr<v8::ValueDeserializer> stream_;
  int depth_ = 0;
};

constexpr Export kSerializerMethods[] = {
    method<&Serializer::write_header>("writeHeader"),
    method<&Serializer::write_value>("writeValue"),
    method<&Serializer::write_uint32>("writeUint32"),
    method<&Serializer::write_uint64>("writeUint64"),
    method<&Serializer::write_double>("writeDouble"),
    method<&Serializer::write_bytes>("writeBytes"),
    method<&Serializer::transfer>("transfer"),
    method<&Serializer::set_views_are_host_objects>("setViewsAreHostObjects"),
    method<&Serializer::release>("release"),
};

constexpr Export kDeserializerMethods[] = {
    method<&Deserializer::read_header>("readHeader"),
    method<&Deserializer::read_value>("readValue"),
    method<&Deserializer::read_uint32>("readUint32"),
    method<&Deserializer::read_uint64>("readUint64"),
    method<&Deserializer::read_double>("readDouble"),
    method<&Deserializer::skip>("skip"),
    method<&Deserializer::transfer>("transfer"),
    method<&Deserializer::version>("version"),
    method<&Deserializer::rewind>("rewind"),
};

const WrapperClass Serializer::kClass{.name = "Serializer", .methods = kSerializerMethods};
const WrapperClass Deserializer::kClass{.name = "Deserializer", .methods = kDeserializerMethods};

Result<Serializer*> create_serializer(v8::Isolate* isolate, Object owner) {
  return make_wrapper<Serializer>(isolate, isolate, owner);
}

Result<Deserializer*> create_deserializer(v8::Isolate* isolate, Object owner, HeldBytes input) {
  return make_wrapper<Deserializer>(isolate, isolate, owner, std::move(input));
}

constexpr Export kExports[] = {
    function<create_serializer>("createSerializer"),
    function<create_deserializer>("createDeserializer"),
};

}  // namespace

extern constexpr Binding serialization_binding{kExports};

}  // namespace devir
