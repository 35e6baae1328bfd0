#pragma once

#include <cppgc/member.h>
#include <cppgc/persistent.h>

#include "bindings/http/message_parser.h"
#include "bindings/stream/byte_stream.h"

namespace devir::http {

/// One end of an HTTP/1.1 connection. It parses what a `ByteStream` reads, or what JavaScript feeds
/// it, and reports to its owner, a `Link` of lib/internal/http/link.js.
class Connection final : public Wrapper, public StreamListener {
 public:
  static const WrapperClass kClass;

  Connection(Instance& instance, v8::Local<v8::Object> owner, const ParserOptions& options);

  /// Takes the stream's input for itself. Returns false if the stream cannot give it.
  bool attach_to(ByteStream* stream);
  /// Gives the input back to the stream's socket.
  void detach();

  Result<void> feed(const HeldBytes& bytes);
  /// The peer has sent all that it will.
  Result<void> finish();

  /// Stops reporting, and keeps what has been read until `release`.
  void hold() { is_held_ = true; }
  Result<void> release();
  void set_reading(bool reading);
  void skip_body() { parser_.skip_body(); }

  /// Reports the rest of the current body in one piece at its end, with `start` in front of it.
  Result<void> gather_body(ByteView start);

  /// Ends the parsing for good, and returns the input that follows the last report.
  Result<Bytes> stop();

  /// Writes `before` and `after` as Latin-1 around `body`. Returns as `ByteStream::write` does.
  Result<int> send(v8::Local<v8::String> before, std::optional<Data> body,
                   std::optional<v8::Local<v8::String>> after);

  [[nodiscard]] MessageParser::Phase phase() const { return parser_.phase(); }
  /// Milliseconds since the current message began; before the first, since the connection did.
  [[nodiscard]] double message_age() const;
  /// Milliseconds since the attached stream last read or wrote.
  [[nodiscard]] double idle_time() const;

  void Trace(cppgc::Visitor* visitor) const override;

 private:
  enum class Caller : uint8_t { kLoop, kScript };

  void on_data(ByteView bytes) override;
  void on_end(int status) override;
  void on_drain(int /*status*/) override {}
  void on_stream_closed() override;

  Result<void> consume(std::string_view bytes, Caller caller);
  bool has_work();
  void keep_input();
  Result<void> report_message();
  Result<void> report(MessageParser::Event event);
  Result<void> add_to_body(ByteView part);

  Instance& instance_;
  v8::TracedReference<v8::Object> owner_;
  v8::TracedReference<v8::Data> async_context_;  ///< Of the call to `attach_to`.
  cppgc::Member<ByteStream> stream_;
  cppgc::Persistent<Connection> root_;
  MessageParser parser_;

  std::string_view packet_;  ///< The piece of input that is being parsed.
  std::string_view input_;   ///< What is left of it.
  std::string kept_;         ///< Backs `packet_` once its caller has returned.
  std::string backlog_;      ///< What came while `packet_` was unfinished.

  std::optional<Bytes> body_room_;  ///< Present while a body is being gathered.
  size_t body_size_ = 0;

  uint64_t message_began_at_;
  uint64_t message_number_ = 0;
  bool is_parsing_ = false;
  bool is_mid_packet_ = false;
  bool is_held_ = false;
  bool is_stopped_ = false;
};

}  // namespace devir::http
