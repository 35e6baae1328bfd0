// What a Protocol does when nghttp2 calls back.

#include <algorithm>
#include <array>

#include "bindings/http2/protocol.h"

namespace devir::http2 {
namespace {

constexpr size_t kFrameHeaderSize = 9;
/// What a field counts besides its name and value (RFC 9113, section 6.5.2).
constexpr size_t kFieldOverhead = 32;
constexpr size_t kDefaultBlockLimit = size_t{1} << 20;
constexpr size_t kStreamOverhead = 512;

bool opens_stream(const nghttp2_frame& frame) {
  return frame.hd.type == NGHTTP2_PUSH_PROMISE || frame.headers.cat == NGHTTP2_HCAT_REQUEST;
}

/// The stream that a header block describes.
int32_t subject_of(const nghttp2_frame& frame) {
  return frame.hd.type == NGHTTP2_PUSH_PROMISE ? frame.push_promise.promised_stream_id
                                               : frame.hd.stream_id;
}

}  // namespace

struct Protocol::Callbacks {
  using Session = nghttp2_session*;
  using Frame = const nghttp2_frame*;
  using Text = const uint8_t*;

  static Protocol& of(void* data) { return *static_cast<Protocol*>(data); }

  static void install_for_input(nghttp2_session_callbacks* all) {
    nghttp2_session_callbacks_set_on_begin_headers_callback(
        all, [](Session, Frame frame, void* self) { return of(self).begin_block(*frame); });
    nghttp2_session_callbacks_set_on_header_callback(
        all, [](Session, Frame frame, Text name, size_t name_size, Text value, size_t value_size,
                uint8_t flags, void* self) {
          return of(self).add_field(*frame, {name, name_size}, {value, value_size}, flags);
        });
    // A malformed field is left out, and the rest of the message is kept.
    nghttp2_session_callbacks_set_on_invalid_header_callback(
        all, [](Session, Frame, Text, size_t, Text, size_t, uint8_t, void*) { return 0; });
    nghttp2_session_callbacks_set_on_frame_recv_callback(
        all, [](Session, Frame frame, void* self) { return of(self).take_frame(*frame); });
    nghttp2_session_callbacks_set_on_invalid_frame_recv_callback(
        all, [](Session, Frame, int, void* self) { return of(self).count_invalid_frame(); });
    nghttp2_session_callbacks_set_on_data_chunk_recv_callback(
        all, [](Session, uint8_t, int32_t stream, Text data, size_t size, void* self) {
          return of(self).take_data(stream, {data, size});
        });
    nghttp2_session_callbacks_set_on_stream_close_callback(
        all, [](Session, int32_t stream, uint32_t code, void* self) {
          of(self).take_close(stream, code);
          return 0;
        });
  }

  static void install_for_output(nghttp2_session_callbacks* all, bool pads) {
    nghttp2_session_callbacks_set_on_frame_send_callback(all, [](Session, Frame frame, void* self) {
      of(self).take_sent(*frame);
      return 0;
    });
    nghttp2_session_callbacks_set_on_frame_not_send_callback(
        all, [](Session, Frame frame, int reason, void* self) {
          of(self).take_unsent(*frame, reason);
          return 0;
        });
    nghttp2_session_callbacks_set_send_data_callback(
        all,
        [](Session, nghttp2_frame* frame, Text header, size_t size, nghttp2_data_source*,
           void* self) { return of(self).emit_data(*frame, {header, kFrameHeaderSize}, size); });
    if (!pads) return;
    nghttp2_session_callbacks_set_select_padding_callback2(
        all, [](Session, Frame frame, size_t largest, void* self) {
          return of(self).padded_size(frame->hd.length, largest);
        });
  }

  static void configure(nghttp2_option* option, const Options& options) {
    // A stream's window opens only as JavaScript reads.
    nghttp2_option_set_no_auto_window_update(option, 1);
    nghttp2_option_set_no_rfc9113_leading_and_trailing_ws_validation(
        option, options.is_strict_about_whitespace ? 0 : 1);
    nghttp2_option_set_peer_max_concurrent_streams(option, options.peer_max_streams);
    nghttp2_option_set_max_settings(option, options.max_settings);
    nghttp2_option_set_max_reserved_remote_streams(option, options.max_reserved_streams);
    nghttp2_option_set_max_deflate_dynamic_table_size(option, options.max_deflate_table);
    nghttp2_option_set_max_send_header_block_length(option, options.max_sent_block);
    nghttp2_option_set_stream_reset_rate_limit(option, options.reset_burst, options.reset_rate);
    if (options.is_server) return;
    nghttp2_option_set_builtin_recv_extension_type(option, NGHTTP2_ALTSVC);
    nghttp2_option_set_builtin_recv_extension_type(option, NGHTTP2_ORIGIN);
  }
};

Result<std::unique_ptr<Protocol>> Protocol::create(const Options& options) {
  nghttp2_session_callbacks* callbacks = nullptr;
  if (nghttp2_session_callbacks_new(&callbacks) != 0) return out_of_memory();
  const CPointer<nghttp2_session_callbacks, nghttp2_session_callbacks_del> own_callbacks(callbacks);
  nghttp2_option* option = nullptr;
  if (nghttp2_option_new(&option) != 0) return out_of_memory();
  const CPointer<nghttp2_option, nghttp2_option_del> own_option(option);
  Callbacks::install_for_input(callbacks);
  Callbacks::install_for_output(callbacks, options.padding != Padding::kNone);
  Callbacks::configure(option, options);

  auto protocol = std::make_unique<Protocol>(options);
  nghttp2_session* session = nullptr;
  const auto make = options.is_server ? nghttp2_session_server_new2 : nghttp2_session_client_new2;
  if (make(&session, callbacks, protocol.get(), option) != 0) return out_of_memory();
  protocol->session_.reset(session);
  return protocol;
}

nghttp2_data_provider2 Protocol::provider() {
  auto read = [](nghttp2_session*, int32_t stream, uint8_t*, size_t room, uint32_t* flags,
                 nghttp2_data_source*,
                 void* self) { return Callbacks::of(self).measure_data(stream, room, *flags); };
  return {.source = {}, .read_callback = read};
}

size_t Protocol::block_limit() const {
  // nghttp2 has no limit of its own, and reports "none" as the largest number.
  const uint32_t setting =
      nghttp2_session_get_local_settings(session(), NGHTTP2_SETTINGS_MAX_HEADER_LIST_SIZE);
  return setting == UINT32_MAX ? kDefaultBlockLimit : setting;
}

int Protocol::begin_block(const nghttp2_frame& frame) {
  block_.fields.texts.clear();
  block_.fields.characters.clear();
  block_.size = 0;
  const Outlet* outlet = outlet_of(subject_of(frame));
  block_.limit = std::max(block_limit(), outlet == nullptr ? 0 : outlet->block_limit);
  if (!opens_stream(frame)) return 0;
  if (memory_ < options_.memory_limit()) {
    rejected_streams_ = 0;
    return 0;
  }
  if (++rejected_streams_ > options_.max_rejected_streams) return NGHTTP2_ERR_CALLBACK_FAILURE;
  nghttp2_submit_rst_stream(session(), 0, subject_of(frame), NGHTTP2_ENHANCE_YOUR_CALM);
  return NGHTTP2_ERR_TEMPORAL_CALLBACK_FAILURE;
}

int Protocol::add_field(const nghttp2_frame& frame, ByteView name, ByteView value, uint8_t flags) {
  const size_t pseudo_fields = options_.is_server ? 4 : 1;
  block_.size += name.size() + value.size() + kFieldOverhead;
  // Compression lets one read hold far more headers than its size.
  const bool is_flooded = journal_.characters.size() > options_.memory_limit();
  if (is_flooded || block_.size > block_.limit ||
      block_.fields.texts.size() / 2 >= std::max<size_t>(options_.max_fields, pseudo_fields)) {
    nghttp2_submit_rst_stream(session(), 0, subject_of(frame), NGHTTP2_ENHANCE_YOUR_CALM);
    return NGHTTP2_ERR_TEMPORAL_CALLBACK_FAILURE;
  }
  block_.fields.add_text(name, true, (flags & NGHTTP2_NV_FLAG_NO_INDEX) != 0);
  block_.fields.add_text(value);
  return 0;
}

void Protocol::end_block(Happening what, int32_t stream, int64_t first, int64_t second) {
  note(what, stream, first, second).text_count = block_.fields.texts.size();
  journal_.texts.append_range(block_.fields.texts);
  journal_.characters += block_.fields.characters;
}

int Protocol::take_frame(const nghttp2_frame& frame) {
  const int32_t stream = frame.hd.stream_id;
  const uint8_t flags = frame.hd.flags;
  switch (frame.hd.type) {
    case NGHTTP2_HEADERS:
      if (opens_stream(frame)) memory_ += outlets_[stream].overhead = kStreamOverhead + block_.size;
      end_block(Happening::kHeaders, stream, flags, opens_stream(frame) ? 1 : 0);
      break;
    case NGHTTP2_PUSH_PROMISE:
      end_block(Happening::kPromise, subject_of(frame), flags, stream);
      break;
    case NGHTTP2_DATA:
      if ((flags & NGHTTP2_FLAG_END_STREAM) != 0) {
        note(Happening::kEnd, stream);
      } else if (frame.hd.length == 0) {
        return count_invalid_frame();
      }
      break;
    case NGHTTP2_SETTINGS:
      note((flags & NGHTTP2_FLAG_ACK) != 0 ? Happening::kSettingsAck : Happening::kSettings, 0);
      for (const auto [id, value] : std::span(frame.settings.iv, frame.settings.niv)) {
        note_text(as_bytes(std::to_string(id)));
        note_text(as_bytes(std::to_string(value)));
      }
      break;
    case NGHTTP2_PING:
      note(Happening::kPing, 0, flags & NGHTTP2_FLAG_ACK);
      note_text(frame.ping.opaque_data);
      break;
    case NGHTTP2_GOAWAY:
      note(Happening::kGoaway, 0, frame.goaway.error_code, frame.goaway.last_stream_id);
      note_text({frame.goaway.opaque_data, frame.goaway.opaque_data_len});
      break;
    case NGHTTP2_ALTSVC: {
      const auto* service = static_cast<const nghttp2_ext_altsvc*>(frame.ext.payload);
      note(Happening::kAltsvc, 0, stream);
      note_text({service->field_value, service->field_value_len});
      note_text({service->origin, service->origin_len});
      break;
    }
    case NGHTTP2_ORIGIN: {
      const auto* origins = static_cast<const nghttp2_ext_origin*>(frame.ext.payload);
      note(Happening::kOrigin, 0);
      for (const auto [text, size] : std::span(origins->ov, origins->nov)) note_text({text, size});
      break;
    }
    default:
      break;
  }
  return 0;
}

int Protocol::take_data(int32_t stream, ByteView bytes) {
  // Only the stream's own window holds back a peer, so that one slow reader stalls no other.
  nghttp2_session_consume_connection(session(), bytes.size());
  const size_t start = journal_.payload_size;
  if (start + bytes.size() > journal_.payload.size() &&
      !journal_.payload.resize(start + input_size_)) {
    return NGHTTP2_ERR_CALLBACK_FAILURE;
  }
  std::ranges::copy(bytes, journal_.payload.data() + start);
  journal_.payload_size += bytes.size();

  // The frames of a bulk transfer reach JavaScript as one chunk.
  constexpr int64_t kBulk = 4096;
  Journal::Entry* last = journal_.entries.empty() ? nullptr : &journal_.entries.back();
  const auto size = static_cast<int64_t>(bytes.size());
  if (last != nullptr && last->what == Happening::kData && last->stream == stream &&
      std::max(last->second, size) >= kBulk) {
    last->second += size;
  } else {
    note(Happening::kData, stream, static_cast<int64_t>(start), size);
  }
  return 0;
}

int Protocol::count_invalid_frame() {
  if (invalid_frames_++ <= options_.max_invalid_frames) return 0;
  fail(kTooManyInvalidFrames);
  return NGHTTP2_ERR_CALLBACK_FAILURE;
}

void Protocol::take_close(int32_t stream, uint32_t code) {
  if (Outlet* outlet = outlet_of(stream)) {
    memory_ -= outlet->overhead + outlet->size();
    outlet->abandon_to(output_);
    outlets_.erase(stream);
  }
  note(Happening::kClosed, stream, code);
}

void Protocol::take_sent(const nghttp2_frame& frame) {
  if (frame.hd.type != NGHTTP2_GOAWAY) return;
  if (own_goaways_ > 0) {
    --own_goaways_;
  } else {
    fail(NGHTTP2_ERR_PROTO);  // nghttp2 has given up on the peer.
  }
}

void Protocol::take_unsent(const nghttp2_frame& frame, int reason) {
  if (reason == NGHTTP2_ERR_SESSION_CLOSING || reason == NGHTTP2_ERR_STREAM_CLOSED ||
      reason == NGHTTP2_ERR_STREAM_CLOSING || reason == NGHTTP2_ERR_CANCEL ||
      reason == NGHTTP2_ERR_START_STREAM_NOT_ALLOWED) {
    return;
  }
  const bool is_too_large = reason == NGHTTP2_ERR_FRAME_SIZE_ERROR;
  note(Happening::kFrameError, frame.hd.stream_id, frame.hd.type,
       is_too_large ? NGHTTP2_FRAME_SIZE_ERROR : NGHTTP2_INTERNAL_ERROR);
}

nghttp2_ssize Protocol::measure_data(int32_t stream, size_t room, uint32_t& flags) {
  const Outlet* outlet = outlet_of(stream);
  if (outlet == nullptr) return NGHTTP2_ERR_TEMPORAL_CALLBACK_FAILURE;
  if (outlet->size() == 0 && !outlet->is_ended) return NGHTTP2_ERR_DEFERRED;
  const size_t size = std::min(room, outlet->size());
  if (size > 0) flags |= NGHTTP2_DATA_FLAG_NO_COPY;
  if (outlet->is_ended && size == outlet->size()) {
    flags |= NGHTTP2_DATA_FLAG_EOF;
    if (outlet->wants_trailers) {
      flags |= NGHTTP2_DATA_FLAG_NO_END_STREAM;
      note(Happening::kWantsTrailers, stream);
    }
  }
  return static_cast<nghttp2_ssize>(size);
}

int Protocol::emit_data(const nghttp2_frame& frame, ByteView header, size_t size) {
  static constexpr std::array<uint8_t, 256> kZeros{};
  Outlet* outlet = outlet_of(frame.hd.stream_id);
  if (outlet == nullptr) return NGHTTP2_ERR_TEMPORAL_CALLBACK_FAILURE;
  // The padding includes the byte that gives its length.
  const size_t padding = frame.data.padlen;
  output_.copy(header);
  if (padding > 0) output_.copy(std::array{static_cast<uint8_t>(padding - 1)});
  outlet->move_to(output_, size);
  if (padding > 1) output_.copy(ByteView(kZeros).first(padding - 1));
  memory_ -= size;
  payload_sent_ += size;
  if (outlet->size() == 0) note(Happening::kWritten, frame.hd.stream_id);
  // nghttp2 would go on through every frame that the peer's window allows.
  return output_.size() >= kOutputLimit ? NGHTTP2_ERR_PAUSE : 0;
}

nghttp2_ssize Protocol::padded_size(size_t size, size_t largest) const {
  const size_t aligned = size + ((8 - ((size + kFrameHeaderSize) % 8)) % 8);
  return static_cast<nghttp2_ssize>(
      options_.padding == Padding::kAligned ? std::min(aligned, largest) : largest);
}

}  // namespace devir::http2
