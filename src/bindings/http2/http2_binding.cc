// HTTP/2 connections. A function that returns a number returns nghttp2's error if it fails.

#include <algorithm>

#include "bindings/http2/connection.h"

namespace devir {
namespace {

using namespace http2;

/// A header block as lib/ writes it: names and values in Latin-1, each followed by a NUL. A name
/// that starts with U+0001 is that of a sensitive field.
class Block {
 public:
  Result<Fields> read(v8::Isolate* isolate, v8::Local<v8::String> text) {
    MutableByteView rest = DEVIR_TRY(scratch_.reserve(text->Length()));
    text->WriteOneByteV2(isolate, 0, rest.size(), rest.data());
    auto next = [&rest] {
      const MutableByteView item(rest.begin(), std::ranges::find(rest, 0));
      rest = rest.subspan(std::min(item.size() + 1, rest.size()));
      return item;
    };
    constexpr size_t kUsualCount = 16;
    fields_.reserve(kUsualCount);
    while (!rest.empty()) {
      const bool is_sensitive = rest[0] == 1;
      const MutableByteView name = next().subspan(is_sensitive ? 1 : 0);
      const MutableByteView value = next();
      fields_.emplace_back(name.data(), value.data(), name.size(), value.size(),
                           is_sensitive ? NGHTTP2_NV_FLAG_NO_INDEX : NGHTTP2_NV_FLAG_NONE);
    }
    return fields_;
  }

 private:
  Scratch scratch_;
  std::vector<nghttp2_nv> fields_;
};

using Text = v8::Local<v8::String>;

Result<int32_t> request(v8::Isolate* isolate, Connection* connection, Text fields, bool has_body) {
  Block block;
  return connection->submit().request(DEVIR_TRY(block.read(isolate, fields)), has_body);
}

Result<int32_t> promise(v8::Isolate* isolate, Connection* connection, int32_t parent, Text fields) {
  Block block;
  return connection->submit().promise(parent, DEVIR_TRY(block.read(isolate, fields)));
}

Result<int> respond_to(v8::Isolate* isolate, Connection* connection, int32_t stream, Text fields,
                       bool has_body) {
  Block block;
  return connection->submit().respond(stream, DEVIR_TRY(block.read(isolate, fields)), has_body);
}

Result<int> inform(v8::Isolate* isolate, Connection* connection, int32_t stream, Text text) {
  Block block;
  const Fields fields = DEVIR_TRY(block.read(isolate, text));
  return nghttp2_submit_headers(connection->submit().session(), NGHTTP2_FLAG_NONE, stream, nullptr,
                                fields.data(), fields.size(), nullptr);
}

Result<int> send_trailers(v8::Isolate* isolate, Connection* connection, int32_t stream,
                          Text fields) {
  Block block;
  return connection->submit().send_trailers(stream, DEVIR_TRY(block.read(isolate, fields)));
}

/// `chunk` is a buffer, or a string to send as UTF-8. Returns whether `kWritten` will follow.
Result<bool> write_chunk(v8::Isolate* isolate, Connection* connection, int32_t stream,
                         v8::Local<v8::Value> chunk) {
  Argument<Data> data;
  DEVIR_TRY(data.load(isolate, chunk));
  return connection->submit().write(stream, DEVIR_TRY(std::move(data).own()).bytes);
}

void end_stream(Connection* connection, int32_t stream, bool has_trailers) {
  connection->submit().end(stream, has_trailers);
}

void consume(Connection* connection, int32_t stream, uint32_t size) {
  nghttp2_session_consume_stream(connection->submit().session(), stream, size);
}

void reset(Connection* connection, int32_t stream, uint32_t code) {
  // nghttp2 sends a reset first, and drops what the stream had queued before it.
  Protocol& protocol = connection->submit();
  protocol.serialize();
  nghttp2_submit_rst_stream(protocol.session(), NGHTTP2_FLAG_NONE, stream, code);
}

int send_settings(Connection* connection, const std::vector<uint32_t>& ids_and_values) {
  std::vector<nghttp2_settings_entry> entries;
  for (size_t index = 0; index + 1 < ids_and_values.size(); index += 2) {
    entries.emplace_back(ids_and_values[index], ids_and_values[index + 1]);
  }
  return nghttp2_submit_settings(connection->submit().session(), NGHTTP2_FLAG_NONE, entries.data(),
                                 entries.size());
}

int ping(Connection* connection, ByteView payload) {
  if (payload.size() != 8) return NGHTTP2_ERR_INVALID_ARGUMENT;
  return nghttp2_submit_ping(connection->submit().session(), NGHTTP2_FLAG_NONE, payload.data());
}

int goaway(Connection* connection, uint32_t code, int32_t last_stream,
           std::optional<ByteView> data) {
  return connection->submit().goaway(code, last_stream, data.value_or(ByteView()));
}

int send_altsvc(Connection* connection, int32_t stream, Data origin, Data value) {
  return nghttp2_submit_altsvc(connection->submit().session(), NGHTTP2_FLAG_NONE, stream,
                               origin.data(), origin.size(), value.data(), value.size());
}

int send_origins(Connection* connection, std::vector<std::string> origins) {
  std::vector<nghttp2_origin_entry> entries;
  entries.reserve(origins.size());
  for (std::string& origin : origins) {
    entries.emplace_back(reinterpret_cast<uint8_t*>(origin.data()), origin.size());
  }
  return nghttp2_submit_origin(connection->submit().session(), NGHTTP2_FLAG_NONE, entries.data(),
                               entries.size());
}

int set_next_stream(Connection* connection, uint32_t stream) {
  return nghttp2_session_set_next_stream_id(connection->protocol().session(),
                                            static_cast<int32_t>(stream));
}

int set_window(Connection* connection, int32_t size) {
  return nghttp2_session_set_local_window_size(connection->submit().session(), NGHTTP2_FLAG_NONE, 0,
                                               size);
}

auto session_state(Connection* connection) {
  nghttp2_session* session = connection->protocol().session();
  return std::tuple(nghttp2_session_get_effective_local_window_size(session),
                    nghttp2_session_get_effective_recv_data_length(session),
                    nghttp2_session_get_next_stream_id(session),
                    nghttp2_session_get_local_window_size(session),
                    nghttp2_session_get_last_proc_stream_id(session),
                    nghttp2_session_get_remote_window_size(session),
                    nghttp2_session_get_outbound_queue_size(session),
                    nghttp2_session_get_hd_deflate_dynamic_table_size(session),
                    nghttp2_session_get_hd_inflate_dynamic_table_size(session));
}

std::tuple<int, int, int, int> stream_state(Connection* connection, int32_t id) {
  nghttp2_session* session = connection->protocol().session();
  nghttp2_stream* stream = id > 0 ? nghttp2_session_find_stream(session, id) : nullptr;
  if (stream == nullptr) return {NGHTTP2_STREAM_STATE_IDLE, 0, 0, 0};
  return {nghttp2_stream_get_state(stream), nghttp2_session_get_stream_local_close(session, id),
          nghttp2_session_get_stream_remote_close(session, id),
          nghttp2_session_get_stream_local_window_size(session, id)};
}

uint64_t payload_sent(Connection* connection) {
  return connection->protocol().payload_sent();
}

const char* describe_error(int code) {
  return nghttp2_strerror(code);
}

constexpr Export kMethods[] = {
    method<&Connection::replay>("replay"),
    method<&Connection::finish>("finish"),
};

constexpr Export kExports[] = {
    function<Connection::create>("createConnection"),
    function<request>("request"),
    function<promise>("promise"),
    function<respond_to>("respond"),
    function<inform>("inform"),
    function<send_trailers>("sendTrailers"),
    function<write_chunk>("write"),
    function<end_stream>("end"),
    function<consume>("consume"),
    function<reset>("reset"),
    function<send_settings>("sendSettings"),
    function<ping>("ping"),
    function<goaway>("goaway"),
    function<send_altsvc>("sendAltsvc"),
    function<send_origins>("sendOrigins"),
    function<set_next_stream>("setNextStream"),
    function<set_window>("setWindow"),
    function<session_state>("sessionState"),
    function<stream_state>("streamState"),
    function<payload_sent>("payloadSent"),
    function<describe_error>("describeError"),
    constant("TOO_MANY_INVALID_FRAMES", Protocol::kTooManyInvalidFrames),
    constant("OUT_OF_STREAMS", NGHTTP2_ERR_STREAM_ID_NOT_AVAILABLE),
};

}  // namespace

const WrapperClass http2::Connection::kClass{.name = "Http2Connection", .methods = kMethods};

extern constexpr Binding http2_binding{kExports};

}  // namespace devir
