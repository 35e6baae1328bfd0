#pragma once

#include "bindings/stream/byte_stream.h"
#include "bindings/tls/negotiation.h"
#include "bindings/tls/wire.h"

namespace devir::tls {

using SslPointer = CPointer<SSL, SSL_free>;

/// TLS over another byte stream. No data passes in either direction until JavaScript has heard of
/// the handshake's end and has left the stream open, so it decides whom to trust.
class TlsStream : public ByteStream, private StreamListener {
 public:
  void set_ref(bool ref) override;
  [[nodiscard]] std::string_view kind() const override { return "TLSWrap"; }
  [[nodiscard]] bool keeps_loop_alive() const override { return false; }

 protected:
  explicit TlsStream(Instance& instance) : ByteStream(instance) {}

  Result<void> initialize(SSL_CTX* context, bool is_server);

  /// Takes over `transport`, of which `early_input` has been read already.
  Result<void> attach_transport(ByteStream* transport, std::optional<ByteView> early_input);

  /// Lets a client send its hello.
  void begin();

  /// Sends the first message of a renegotiation.
  void restart_handshake();

  /// Goes on with whatever can be done, from the loop.
  void schedule();

  /// Fails for a closed stream.
  [[nodiscard]] Result<SSL*> ssl() const;
  [[nodiscard]] Negotiation& negotiation() { return negotiation_; }
  [[nodiscard]] const Negotiation& negotiation() const { return negotiation_; }

  /// Whether JavaScript is running under one of OpenSSL's callbacks.
  [[nodiscard]] bool is_inside_openssl() const { return is_inside_openssl_; }

 private:
  enum class Ending : uint8_t { kNo, kWanted, kFlushing, kDone };

  void on_data(ByteView bytes) override;
  void on_end(int status) override;
  void on_drain(int status) override;
  void on_stream_closed() override;

  int start_input() override;
  void stop_input() override;
  ssize_t send_now(std::span<const ByteView> parts) override;
  [[nodiscard]] bool has_backlog() const override;
  int send_later(std::span<const ByteView> parts) override;
  int end_output() override;
  void release() override;

  void pump();
  void shake_hands();
  void read_records();
  void write_records();
  void finish_output();
  void report_notices();
  void report_end();
  int call_openssl(auto operation);
  size_t encrypt(std::span<const ByteView> parts);
  void flush();
  void adjust_reading();

  Wire wire_;
  Negotiation negotiation_;
  SslPointer ssl_;
  ByteStream* transport_ = nullptr;
  std::optional<std::vector<ByteView>> unsent_;
  std::optional<Failure> failure_;
  int input_status_ = 0;   ///< How the input ends, once that is known.
  int output_status_ = 0;  ///< Why nothing more can be written.
  Ending ending_ = Ending::kNo;
  bool has_begun_ = false;
  bool is_secure_ = false;
  bool has_failed_ = false;
  bool has_reported_end_ = false;
  bool is_inside_openssl_ = false;
  bool is_pumping_ = false;
  bool needs_pumping_ = false;
  bool is_scheduled_ = false;
};

}  // namespace devir::tls
