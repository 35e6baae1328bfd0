#include "bindings/http/connection.h"

#include <algorithm>

namespace devir::http {
namespace {

const LibraryExport kOnHead{"internal/http/link", "onHead"};
const LibraryExport kOnBody{"internal/http/link", "onBody"};
const LibraryExport kOnEnd{"internal/http/link", "onEnd"};
const LibraryExport kOnError{"internal/http/link", "onError"};

using Event = MessageParser::Event;

/// How much memory a peer gets for merely announcing a body.
constexpr uint64_t kLargestAdvance = 16 * 1024 * 1024;

uint8_t* write_latin1(v8::Isolate* isolate, v8::Local<v8::String> text, uint8_t* output) {
  const int size = text->Length();
  text->WriteOneByteV2(isolate, 0, size, output);
  return output + size;
}

}  // namespace

Connection::Connection(Instance& instance, v8::Local<v8::Object> owner,
                       const ParserOptions& options)
    : instance_(instance),
      owner_(instance.isolate(), owner),
      parser_(options),
      message_began_at_(uv_now(&instance.loop())) {}

void Connection::Trace(cppgc::Visitor* visitor) const {
  Wrapper::Trace(visitor);
  visitor->Trace(owner_);
  visitor->Trace(async_context_);
  visitor->Trace(stream_);
}

bool Connection::attach_to(ByteStream* stream) {
  if (stream_ || is_stopped_ || !stream->is_open() || stream->has_listener()) return false;
  root_ = cppgc::Persistent<Connection>(this);
  stream_ = stream;
  async_context_.Reset(instance_.isolate(), current_async_context(instance_.isolate()));
  stream->set_listener(this);
  return true;
}

void Connection::detach() {
  if (!stream_) return;
  stream_->end_batch();
  stream_->set_listener(nullptr);
  on_stream_closed();
}

void Connection::on_stream_closed() {
  stream_ = nullptr;
  root_ = nullptr;
}

void Connection::set_reading(bool reading) {
  if (stream_) stream_->set_reading(reading);
}

void Connection::on_data(ByteView bytes) {
  std::ignore = consume(as_text(bytes), Caller::kLoop);  // The door has reported any failure.
}

void Connection::on_end(int status) {
  stream_->forward_end(status);
}

Result<void> Connection::feed(const HeldBytes& bytes) {
  return consume(as_text(bytes.span()), Caller::kScript);
}

Result<void> Connection::release() {
  is_held_ = false;
  return consume({}, Caller::kScript);
}

Result<void> Connection::finish() {
  if (is_stopped_ || is_mid_packet_) return {};
  return report(parser_.finish());
}

Result<Bytes> Connection::stop() {
  is_stopped_ = true;
  owner_.Reset();  // Or it would live until the next full collection.
  body_room_.reset();
  detach();
  backlog_.insert(0, std::exchange(input_, {}));
  return Bytes::copy(as_bytes(std::exchange(backlog_, {})));
}

Result<void> Connection::gather_body(ByteView start) {
  if (is_stopped_ || phase() != MessageParser::Phase::kInBody) return {};
  body_room_.emplace();
  body_size_ = 0;
  return add_to_body(start);
}

Result<void> Connection::add_to_body(ByteView part) {
  if (!body_room_) return {};
  const size_t size = body_size_ + part.size();
  if (size > body_room_->size()) {
    const size_t expected = size + std::min(parser_.body_bytes_due(), kLargestAdvance);
    DEVIR_TRY(body_room_->resize(std::max(expected, body_room_->size() * 2)));
  }
  std::ranges::copy(part, body_room_->data() + std::exchange(body_size_, size));
  return {};
}

Result<void> Connection::consume(std::string_view bytes, Caller caller) {
  if (is_stopped_) return {};
  if (is_parsing_ || is_mid_packet_ || !backlog_.empty()) {
    backlog_.append(bytes);
    if (is_parsing_) return {};
  } else {
    packet_ = input_ = bytes;
    is_mid_packet_ = !bytes.empty();
  }

  is_parsing_ = true;
  Result<void> result;
  while (result && has_work()) {
    if (caller == Caller::kScript) {
      result = report_message();
    } else {
      instance_.enter([this] {
        restore_async_context(instance_.isolate(), async_context_.Get(instance_.isolate()));
        return report_message();
      });
    }
  }
  is_parsing_ = false;
  keep_input();
  if (stream_) stream_->end_batch();
  return result;
}

bool Connection::has_work() {
  if (is_held_ || is_stopped_ || instance_.is_stopping()) return false;
  if (!is_mid_packet_ && !backlog_.empty()) {
    kept_ = std::exchange(backlog_, {});
    packet_ = input_ = kept_;
    is_mid_packet_ = true;
  }
  return is_mid_packet_;
}

void Connection::keep_input() {
  if (!is_mid_packet_ || is_stopped_) {
    packet_ = input_ = {};
    if (!kept_.empty()) std::string().swap(kept_);
  } else if (packet_.data() != kept_.data()) {
    kept_ = input_;
    packet_ = input_ = kept_;
  }
}

/// Goes to the end of one message, so that the ticks that it queues run before the next begins.
Result<void> Connection::report_message() {
  for (;;) {
    const Event event = parser_.next(input_);
    if (message_number_ != parser_.message_number()) {
      message_number_ = parser_.message_number();
      message_began_at_ = uv_now(&instance_.loop());
    }
    const bool is_between = parser_.phase() == MessageParser::Phase::kIdle;
    if (event == Event::kNeedsInput || event == Event::kError || (is_between && input_.empty())) {
      is_mid_packet_ = false;
    } else if (is_between && stream_) {
      stream_->begin_batch();  // More messages follow, and their answers can share a write.
    }
    DEVIR_TRY(report(event));
    if (is_between || !is_mid_packet_ || is_held_ || is_stopped_) return {};
  }
}

Result<void> Connection::report(Event event) {
  v8::Isolate* isolate = instance_.isolate();
  const v8::HandleScope handles(isolate);
  const v8::Local<v8::Object> owner = owner_.Get(isolate);
  auto latin1 = [&](std::string_view text) { return string_from_latin1(isolate, as_bytes(text)); };

  if (event == Event::kHead) {
    const auto first_line = DEVIR_TRY(latin1(parser_.target_or_reason()));
    const auto fields = DEVIR_TRY(latin1(parser_.fields()));
    DEVIR_TRY(call(isolate, kOnHead, owner, parser_.method_or_status(), first_line, fields,
                   parser_.flags()));
  } else if (event == Event::kBody && body_room_) {
    DEVIR_TRY(add_to_body(as_bytes(parser_.body())));
  } else if (event == Event::kBody) {
    DEVIR_TRY(call(isolate, kOnBody, owner, as_bytes(parser_.body())));
  } else if (event == Event::kEnd) {
    if (std::optional<Bytes> body = std::exchange(body_room_, {}); body && body_size_ > 0) {
      DEVIR_TRY(body->resize(body_size_));
      DEVIR_TRY(call(isolate, kOnBody, owner, std::move(*body)));
    }
    const auto trailers = DEVIR_TRY(latin1(parser_.fields()));
    DEVIR_TRY(call(isolate, kOnEnd, owner, trailers));
  } else if (event == Event::kError) {
    const size_t parsed = packet_.size() - std::exchange(input_, {}).size();
    DEVIR_TRY(call(isolate, kOnError, owner, parser_.error_code(), parser_.error_reason(), parsed,
                   as_bytes(packet_)));
  }
  return {};
}

Result<int> Connection::send(v8::Local<v8::String> before, std::optional<Data> body,
                             std::optional<v8::Local<v8::String>> after) {
  if (!stream_) return UV_EBADF;
  const ByteView content = body.value_or(Data{});
  const size_t size = content.size() + before->Length() + (after ? (*after)->Length() : 0);
  Scratch scratch;
  const MutableByteView whole = DEVIR_TRY(scratch.reserve(size));
  uint8_t* end = write_latin1(instance_.isolate(), before, whole.data());
  end = std::ranges::copy(content, end).out;
  if (after) write_latin1(instance_.isolate(), *after, end);
  return stream_->write(ByteView(whole));
}

double Connection::message_age() const {
  return static_cast<double>(uv_now(&instance_.loop()) - message_began_at_);
}

double Connection::idle_time() const {
  return stream_ ? static_cast<double>(uv_now(&instance_.loop()) - stream_->last_active()) : 0;
}

namespace {

constexpr Export kMethods[] = {
    method<&Connection::attach_to>("attach"),
    method<&Connection::detach>("detach"),
    method<&Connection::feed>("feed"),
    method<&Connection::finish>("finish"),
    method<&Connection::hold>("hold"),
    method<&Connection::release>("release"),
    method<&Connection::set_reading>("setReading"),
    method<&Connection::skip_body>("skipBody"),
    method<&Connection::gather_body>("gatherBody"),
    method<&Connection::stop>("stop"),
    method<&Connection::send>("send"),
    method<&Connection::phase>("phase"),
    method<&Connection::message_age>("messageAge"),
    method<&Connection::idle_time>("idleTime"),
};

}  // namespace

const WrapperClass Connection::kClass{.name = "HttpConnection", .methods = kMethods};

}  // namespace devir::http
