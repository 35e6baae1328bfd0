// The methods that every byte stream has in JavaScript.

#include "bindings/stream/byte_stream.h"

namespace devir {
namespace {

/// A chunk up to this size is copied if it has to wait, and a larger one is held.
constexpr size_t kLargestCopied = 16 * 1024;

/// A buffer, or a string as UTF-8.
Result<HeldBytes> hold(v8::Isolate* isolate, v8::Local<v8::Value> chunk) {
  Argument<Data> data;
  DEVIR_TRY(data.load(isolate, chunk));
  return DEVIR_TRY(std::move(data).own()).bytes;
}

bool is_small(v8::Local<v8::Value> chunk) {
  if (chunk->IsString()) return std::cmp_less(chunk.As<v8::String>()->Length(), kLargestCopied);
  return chunk->IsArrayBufferView() &&
         chunk.As<v8::ArrayBufferView>()->ByteLength() < kLargestCopied;
}

}  // namespace

void ByteStream::listen(v8::Isolate* isolate, v8::Local<v8::Function> on_event) {
  on_event_.set(isolate, on_event);
}

int ByteStream::want_input(bool wanted) {
  script_wants_input_ = wanted;
  return listener_ == nullptr ? set_reading(wanted) : 0;
}

/// To the listener it is as if the stream had closed.
void ByteStream::drop_listener() {
  StreamListener* listener = listener_;
  set_listener(nullptr);
  if (listener != nullptr) listener->on_stream_closed();
}

int ByteStream::await_drain(int status) {
  if (status == kQueued) script_awaits_drain_ = true;
  return status;
}

Result<int> ByteStream::write_value(v8::Isolate* isolate, v8::Local<v8::Value> chunk) {
  if (is_small(chunk)) {
    Argument<Data> data;
    DEVIR_TRY(data.load(isolate, chunk));
    return await_drain(write(ByteView(data.get())));
  }
  std::vector<HeldBytes> parts;
  parts.push_back(DEVIR_TRY(hold(isolate, chunk)));
  return await_drain(write(std::move(parts)));
}

Result<int> ByteStream::write_list(v8::Isolate* isolate, v8::Local<v8::Array> chunks) {
  std::vector<HeldBytes> parts;
  // Neighbouring small chunks are joined: the kernel is slow with long lists.
  std::string joined;
  auto end_run = [&]() -> Result<void> {
    if (!joined.empty()) parts.emplace_back(DEVIR_TRY(Bytes::copy(as_bytes(joined))));
    joined.clear();
    return {};
  };
  for (uint32_t index = 0; index < chunks->Length(); ++index) {
    const auto chunk = DEVIR_TRY(attempt(chunks->Get(isolate->GetCurrentContext(), index)));
    if (is_small(chunk)) {
      Argument<Data> data;
      DEVIR_TRY(data.load(isolate, chunk));
      joined.append(as_text(data.get()));
    } else {
      DEVIR_TRY(end_run());
      parts.push_back(DEVIR_TRY(hold(isolate, chunk)));
    }
  }
  if (parts.empty()) return await_drain(write(as_bytes(joined)));
  DEVIR_TRY(end_run());
  return await_drain(write(std::move(parts)));
}

constexpr Export ByteStream::kScriptMethods[] = {
    method<&ByteStream::listen>("onEvent"),
    method<&ByteStream::want_input>("setReading"),
    method<&ByteStream::write_value>("write"),
    method<&ByteStream::write_list>("writeList"),
    method<&ByteStream::shut_down>("shutDown"),
    method<&ByteStream::set_ref>("setRef"),
    method<&ByteStream::close>("close"),
    method<&ByteStream::is_open>("isOpen"),
    method<&ByteStream::has_listener>("hasListener"),
    method<&ByteStream::drop_listener>("dropListener"),
    method<&ByteStream::queued_bytes>("queuedBytes"),
    method<&ByteStream::bytes_read>("totalRead"),
    method<&ByteStream::bytes_written>("totalWritten"),
    method<&ByteStream::last_active>("lastActive"),
};

const WrapperClass ByteStream::kClass{.name = "ByteStream", .methods = kScriptMethods};

}  // namespace devir
