// A byte stream whose other side is a JavaScript duplex: lib/internal/net/duplex_handle.js.

#include <algorithm>

#include "bindings/stream/byte_stream.h"

namespace devir {
namespace {

class DuplexStream final : public ByteStream {
 public:
  static const WrapperClass kClass;

  explicit DuplexStream(Instance& instance) : ByteStream(instance) {}

  /// `serve` is run as a microtask whenever the stream wants something new of the duplex.
  static Result<DuplexStream*> create(Instance& instance, v8::Local<v8::Function> serve) {
    auto* stream = DEVIR_TRY(make_wrapper<DuplexStream>(instance.isolate(), instance));
    stream->serve_.Reset(instance.isolate(), serve);
    stream->mark_open();
    return stream;
  }

  /// Whether to read, what to write, and whether to end the output.
  auto take_wishes() {
    is_serve_due_ = false;
    return std::tuple(is_reading(), std::exchange(output_, {}), std::exchange(wants_end_, false));
  }

  /// Takes a copy, because the listener may run JavaScript that detaches the buffer.
  void push(const Bytes& bytes) {
    if (is_open()) received(bytes.view());
  }

  void push_end(int status) {
    if (is_open()) input_ended(status);
  }

  void finish_write(int status) {
    if (is_writing()) sent(status);
  }

  void finish_output(int status) { output_ended(status); }

  void set_ref(bool /*ref*/) override {}
  [[nodiscard]] std::string_view kind() const override { return "JSStream"; }
  [[nodiscard]] bool keeps_loop_alive() const override { return false; }

  void Trace(cppgc::Visitor* visitor) const override {
    ByteStream::Trace(visitor);
    visitor->Trace(serve_);
  }

 private:
  int start_input() override { return request_service(); }
  void stop_input() override { request_service(); }
  ssize_t send_now(std::span<const ByteView> /*parts*/) override { return 0; }

  int send_later(std::span<const ByteView> parts) override {
    size_t size = 0;
    for (const ByteView part : parts) size += part.size();
    Result<Bytes> joined = Bytes::allocate(size);
    if (!joined) return UV_ENOMEM;
    uint8_t* end = joined->data();
    for (const ByteView part : parts) end = std::ranges::copy(part, end).out;
    output_ = std::move(*joined);
    return request_service();
  }

  int end_output() override {
    wants_end_ = true;
    return request_service();
  }

  void release() override {}

  int request_service() {
    if (std::exchange(is_serve_due_, true)) return 0;
    Instance& owner = instance();
    const v8::HandleScope handles(owner.isolate());
    owner.isolate()->EnqueueMicrotask(serve_.Get(owner.isolate()));
    // The request may have come from C++ that never enters JavaScript.
    owner.scheduler().defer([&owner] { owner.enter([] {}); });
    return 0;
  }

  v8::TracedReference<v8::Function> serve_;
  std::optional<Bytes> output_;
  bool wants_end_ = false;
  bool is_serve_due_ = false;
};

constexpr Export kMethods[] = {
    method<&DuplexStream::take_wishes>("takeWishes"),
    method<&DuplexStream::push>("push"),
    method<&DuplexStream::push_end>("pushEnd"),
    method<&DuplexStream::finish_write>("finishWrite"),
    method<&DuplexStream::finish_output>("finishOutput"),
};

const WrapperClass DuplexStream::kClass{
    .name = "DuplexStream", .methods = kMethods, .base = &ByteStream::kClass};

bool is_byte_stream(v8::Isolate* isolate, v8::Local<v8::Value> value) {
  return Wrapper::unwrap(isolate, value, ByteStream::kClass) != nullptr;
}

constexpr Export kExports[] = {
    function<DuplexStream::create>("createDuplexStream"),
    function<is_byte_stream>("isByteStream"),
};

}  // namespace

extern constexpr Binding stream_binding{kExports};

}  // namespace devir
