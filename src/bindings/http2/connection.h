#pragma once

#include "bindings/http2/protocol.h"
#include "bindings/stream/byte_stream.h"

namespace devir::http2 {

/// Runs a `Protocol` over a byte stream, and tells JavaScript what happens.
///
/// What JavaScript submits while it hears of one read goes out in one write right after. What it
/// submits at any other time goes out at the end of the loop's turn.
class Connection final : public Resource, private StreamListener {
 public:
  static const WrapperClass kClass;

  static Result<Connection*> create(Instance& instance, ByteStream* stream, const Options& options,
                                    v8::Local<v8::Function> on_happening);
  Connection(Instance& instance, std::unique_ptr<Protocol> protocol)
      : Resource(instance), protocol_(std::move(protocol)) {}

  /// The protocol, for submitting something that is then sent soon.
  Protocol& submit();
  [[nodiscard]] Protocol& protocol() const { return *protocol_; }

  /// Input that was read before the connection took over the stream.
  void replay(ByteView bytes);

  /// Sends what is queued and a last GOAWAY, and gives the stream back.
  void finish(uint32_t code);

  [[nodiscard]] std::string_view kind() const override { return "Http2Session"; }
  [[nodiscard]] bool keeps_loop_alive() const override { return false; }
  void Trace(cppgc::Visitor* visitor) const override;

 private:
  void on_data(ByteView bytes) override;
  void on_end(int status) override;
  void on_drain(int status) override;
  void on_stream_closed() override { stream_ = nullptr; }
  void on_close() override;

  void pump();
  void transmit();
  void write_output();
  void report(Journal& journal);

  std::unique_ptr<Protocol> protocol_;
  cppgc::Member<ByteStream> stream_;
  Callback on_happening_;
  bool is_pumping_ = false;
  bool is_pump_due_ = false;
};

}  // namespace devir::http2
