#pragma once

#include <nghttp2/nghttp2.h>

#include <optional>
#include <unordered_map>

#include "bindings/http2/journal.h"
#include "bindings/http2/outlet.h"
#include "support/c_pointer.h"
#include "support/field.h"
#include "support/pinned.h"

namespace devir::http2 {

enum class Padding : uint8_t { kNone, kAligned, kMaximal, kLast = kMaximal };

struct Options {
  bool is_server = false;
  bool is_strict_about_whitespace = true;
  Padding padding = Padding::kNone;
  uint32_t max_fields = 128;
  uint32_t max_memory_in_megabytes = 10;
  uint32_t max_invalid_frames = 1000;
  uint32_t max_rejected_streams = 100;
  uint32_t peer_max_streams = 100;
  uint32_t max_settings = 32;
  uint32_t max_reserved_streams = 200;
  uint32_t max_deflate_table = 4096;
  uint32_t max_sent_block = 65536;
  uint32_t reset_burst = 1000;
  uint32_t reset_rate = 33;

  [[nodiscard]] size_t memory_limit() const {
    return size_t{std::max(max_memory_in_megabytes, 1U)} * 1'000'000;
  }

  static constexpr std::tuple kFields{
      Field{"isServer", &Options::is_server},
      Field{"strictFieldWhitespaceValidation", &Options::is_strict_about_whitespace},
      Field{"paddingStrategy", &Options::padding},
      Field{"maxHeaderListPairs", &Options::max_fields},
      Field{"maxSessionMemory", &Options::max_memory_in_megabytes},
      Field{"maxSessionInvalidFrames", &Options::max_invalid_frames},
      Field{"maxSessionRejectedStreams", &Options::max_rejected_streams},
      Field{"peerMaxConcurrentStreams", &Options::peer_max_streams},
      Field{"maxSettings", &Options::max_settings},
      Field{"maxReservedRemoteStreams", &Options::max_reserved_streams},
      Field{"maxDeflateDynamicTableSize", &Options::max_deflate_table},
      Field{"maxSendHeaderBlockLength", &Options::max_sent_block},
      Field{"streamResetBurst", &Options::reset_burst},
      Field{"streamResetRate", &Options::reset_rate}};
};

using Fields = std::span<const nghttp2_nv>;

/// One end of an HTTP/2 connection, between bytes and a `Journal`. It does no I/O.
/// A function that returns a number returns one of nghttp2's errors if it fails.
class Protocol : Pinned {
 public:
  /// The code of a `kFailure` that is not one of nghttp2's.
  static constexpr int kTooManyInvalidFrames = 1;

  static constexpr size_t kOutputLimit = size_t{256} * 1024;

  static Result<std::unique_ptr<Protocol>> create(const Options& options);
  explicit Protocol(const Options& options) : options_(options) {}

  void receive(ByteView bytes);

  /// Turns what is queued into frames, until the output holds about `kOutputLimit` bytes.
  void serialize();

  [[nodiscard]] Output& output() { return output_; }
  [[nodiscard]] Journal& journal() { return journal_; }
  [[nodiscard]] nghttp2_session* session() const { return session_.get(); }
  [[nodiscard]] uint64_t payload_sent() const { return payload_sent_; }

  // The first two return the new stream's id.
  int32_t request(Fields fields, bool has_body);
  int32_t promise(int32_t parent, Fields fields);
  int respond(int32_t stream, Fields fields, bool has_body);
  int send_trailers(int32_t stream, Fields fields);
  int goaway(uint32_t code, int32_t last_stream, ByteView data);

  /// Returns whether `kWritten` will follow.
  bool write(int32_t stream, HeldBytes chunk);
  void end(int32_t stream, bool has_trailers);

  /// Lets go of all that is waiting to be sent.
  void release_streams();

 private:
  struct Callbacks;

  /// The header block that is being received.
  struct Block {
    Journal fields;
    size_t size = 0;
    size_t limit = 0;
  };

  Journal::Entry& note(Happening what, int32_t stream, int64_t first = 0, int64_t second = 0);
  void note_text(ByteView text);
  void fail(int code);
  Outlet* outlet_of(int32_t stream);
  static nghttp2_data_provider2 provider();

  // What nghttp2 calls back, in protocol_callbacks.cc.
  [[nodiscard]] size_t block_limit() const;
  int begin_block(const nghttp2_frame& frame);
  int add_field(const nghttp2_frame& frame, ByteView name, ByteView value, uint8_t flags);
  void end_block(Happening what, int32_t stream, int64_t first, int64_t second);
  int take_frame(const nghttp2_frame& frame);
  int take_data(int32_t stream, ByteView bytes);
  int count_invalid_frame();
  void take_close(int32_t stream, uint32_t code);
  void take_sent(const nghttp2_frame& frame);
  void take_unsent(const nghttp2_frame& frame, int reason);
  nghttp2_ssize measure_data(int32_t stream, size_t room, uint32_t& flags);
  int emit_data(const nghttp2_frame& frame, ByteView header, size_t size);
  [[nodiscard]] nghttp2_ssize padded_size(size_t size, size_t largest) const;

  Options options_;
  Journal journal_;
  Output output_;
  Block block_;
  std::unordered_map<int32_t, Outlet> outlets_;
  size_t memory_ = 0;
  size_t input_size_ = 0;
  uint64_t payload_sent_ = 0;
  uint32_t invalid_frames_ = 0;
  uint32_t rejected_streams_ = 0;
  uint32_t own_goaways_ = 0;
  bool has_failed_ = false;
  CPointer<nghttp2_session, nghttp2_session_del> session_;
};

}  // namespace devir::http2
