#include "bindings/http2/connection.h"

#include <cppgc/persistent.h>

namespace devir::http2 {
namespace {

/// Makes strings of a journal's texts, in order.
class TextReader {
 public:
  explicit TextReader(const Journal& journal)
      : texts_(journal.texts), characters_(as_bytes(journal.characters)) {}

  struct Taken {
    std::span<const Journal::Text> texts;
    ByteView characters;
  };

  Taken take(size_t count) {
    const Taken taken{.texts = texts_.first(count), .characters = characters_};
    texts_ = texts_.subspan(count);
    for (const Journal::Text& text : taken.texts) characters_ = characters_.subspan(text.size);
    return taken;
  }

 private:
  std::span<const Journal::Text> texts_;
  ByteView characters_;
};

/// The strings, and those of them that name a sensitive field if there are any.
Result<std::pair<v8::Local<v8::Value>, v8::Local<v8::Value>>> to_strings(v8::Isolate* isolate,
                                                                         TextReader::Taken taken) {
  v8::LocalVector<v8::Value> strings(isolate);
  v8::LocalVector<v8::Value> sensitive(isolate);
  strings.reserve(taken.texts.size());
  const uint8_t* next = taken.characters.data();
  for (const Journal::Text& text : taken.texts) {
    const auto type = text.is_name ? v8::NewStringType::kInternalized : v8::NewStringType::kNormal;
    strings.push_back(DEVIR_TRY(
        attempt(v8::String::NewFromOneByte(isolate, next, type, static_cast<int>(text.size)))));
    if (text.is_sensitive) sensitive.push_back(strings.back());
    next += text.size;
  }
  v8::Local<v8::Value> names = v8::Undefined(isolate);
  if (!sensitive.empty()) names = v8::Array::New(isolate, sensitive.data(), sensitive.size());
  return std::pair(v8::Array::New(isolate, strings.data(), strings.size()).As<v8::Value>(), names);
}

}  // namespace

Result<Connection*> Connection::create(Instance& instance, ByteStream* stream,
                                       const Options& options,
                                       v8::Local<v8::Function> on_happening) {
  if (stream->has_listener()) {
    return error("ERR_HTTP2_SOCKET_BOUND", "The socket is already bound to an Http2Session");
  }
  auto protocol = DEVIR_TRY(Protocol::create(options));
  Connection* connection =
      DEVIR_TRY(make_wrapper<Connection>(instance.isolate(), instance, std::move(protocol)));
  connection->on_happening_.set(instance.isolate(), on_happening);
  connection->mark_open();
  if (stream->is_open()) {
    connection->stream_ = stream;
    stream->set_listener(connection);
  }
  return connection;
}

void Connection::Trace(cppgc::Visitor* visitor) const {
  Resource::Trace(visitor);
  visitor->Trace(stream_);
  visitor->Trace(on_happening_);
}

Protocol& Connection::submit() {
  if (is_open() && !is_pumping_ && !std::exchange(is_pump_due_, true)) {
    instance().scheduler().defer([self = cppgc::Persistent<Connection>(this)] {
      self->is_pump_due_ = false;
      self->pump();
    });
  }
  return *protocol_;
}

void Connection::replay(ByteView bytes) {
  submit().receive(bytes);
}

void Connection::on_data(ByteView bytes) {
  protocol_->receive(bytes);
  pump();
}

void Connection::on_end(int status) {
  const cppgc::Persistent<ByteStream> stream(stream_.Get());
  pump();
  stream->forward_end(status);
}

// A connection that cannot be written to also fails to be read, which is what reports it.
void Connection::on_drain(int /*status*/) {
  pump();
}

void Connection::pump() {
  if (!is_open() || std::exchange(is_pumping_, true)) return;
  const cppgc::Persistent<Connection> keep_alive(this);
  // A stream that writes again whenever it is told that it may must not starve the loop.
  constexpr int kMostRounds = 16;
  Journal& journal = protocol_->journal();
  int round = 0;
  do {
    // Once JavaScript hears that a chunk is written, it may use the memory again.
    if (protocol_->output().borrows()) write_output();
    Journal heard = std::exchange(journal, {});
    report(heard);
    if (is_open()) transmit();
  } while (is_open() && !journal.entries.empty() && ++round < kMostRounds);
  is_pumping_ = false;
  if (!journal.entries.empty()) submit();
}

void Connection::transmit() {
  while (stream_ && !stream_->is_writing()) {
    protocol_->serialize();
    const bool has_more = protocol_->output().size() >= Protocol::kOutputLimit;
    write_output();
    if (!has_more) break;
  }
}

void Connection::write_output() {
  Output& output = protocol_->output();
  if (output.size() == 0) return;
  if (stream_) stream_->write(output.parts());
  output.clear();
}

void Connection::report(Journal& journal) {
  if (journal.entries.empty()) return;
  v8::Isolate* isolate = instance().isolate();
  const v8::HandleScope handles(isolate);
  v8::Local<v8::Value> payload;
  if (journal.payload_size > 0) {
    if (!journal.payload.resize(journal.payload_size)) return close();
    payload = to_array_buffer(isolate, std::move(journal.payload));
  }
  TextReader texts(journal);
  for (const Journal::Entry& entry : journal.entries) {
    if (!is_open()) return;
    const TextReader::Taken taken = texts.take(entry.text_count);
    instance().enter([&] -> JsResult {
      v8::Local<v8::Value> value = v8::Undefined(isolate);
      v8::Local<v8::Value> sensitive = value;
      if (entry.what == Happening::kData) value = payload;
      if (entry.text_count > 0) std::tie(value, sensitive) = DEVIR_TRY(to_strings(isolate, taken));
      return on_happening_.invoke(isolate, entry.what, entry.stream, entry.first, entry.second,
                                  value, sensitive);
    });
  }
}

void Connection::finish(uint32_t code) {
  if (!is_open()) return;
  // Frames that are queued behind a termination would be dropped.
  for (const bool is_last : {false, true}) {
    if (is_last) nghttp2_session_terminate_session(protocol_->session(), code);
    do {
      write_output();
      protocol_->serialize();
    } while (protocol_->output().size() > 0);
  }
  close();
}

void Connection::on_close() {
  if (stream_) stream_->set_listener(nullptr);
  stream_ = nullptr;
  on_happening_.reset();
  protocol_->release_streams();
}

}  // namespace devir::http2
