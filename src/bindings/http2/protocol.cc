#include "bindings/http2/protocol.h"

namespace devir::http2 {

void Protocol::receive(ByteView bytes) {
  if (has_failed_) return;
  input_size_ = bytes.size();
  const nghttp2_ssize result = nghttp2_session_mem_recv2(session(), bytes.data(), bytes.size());
  if (result < 0) fail(static_cast<int>(result));
}

void Protocol::serialize() {
  while (output_.size() < kOutputLimit) {
    const size_t before = output_.size();
    const uint8_t* frame = nullptr;
    const nghttp2_ssize size = nghttp2_session_mem_send2(session(), &frame);
    if (size < 0) return fail(static_cast<int>(size));
    if (size > 0) output_.copy({frame, static_cast<size_t>(size)});
    if (output_.size() == before) return;
  }
}

int32_t Protocol::request(Fields fields, bool has_body) {
  const nghttp2_data_provider2 source = provider();
  const int32_t stream = nghttp2_submit_request2(session(), nullptr, fields.data(), fields.size(),
                                                 has_body ? &source : nullptr, nullptr);
  if (stream > 0) outlets_[stream].block_limit = block_limit();
  return stream;
}

int32_t Protocol::promise(int32_t parent, Fields fields) {
  const int32_t stream = nghttp2_submit_push_promise(session(), NGHTTP2_FLAG_NONE, parent,
                                                     fields.data(), fields.size(), nullptr);
  if (stream > 0) outlets_.try_emplace(stream);
  return stream;
}

int Protocol::respond(int32_t stream, Fields fields, bool has_body) {
  if (outlet_of(stream) == nullptr) return 0;  // It has closed, as the journal will say.
  const nghttp2_data_provider2 source = provider();
  return nghttp2_submit_response2(session(), stream, fields.data(), fields.size(),
                                  has_body ? &source : nullptr);
}

int Protocol::send_trailers(int32_t stream, Fields fields) {
  Outlet* outlet = outlet_of(stream);
  if (outlet == nullptr) return 0;
  outlet->wants_trailers = false;
  if (!fields.empty())
    return nghttp2_submit_trailer(session(), stream, fields.data(), fields.size());
  // Some browsers reject an empty block of trailers, but an empty DATA frame ends a stream too.
  const nghttp2_data_provider2 source = provider();
  return nghttp2_submit_data2(session(), NGHTTP2_FLAG_END_STREAM, stream, &source);
}

int Protocol::goaway(uint32_t code, int32_t last_stream, ByteView data) {
  if (last_stream <= 0) last_stream = nghttp2_session_get_last_proc_stream_id(session());
  const int status = nghttp2_submit_goaway(session(), NGHTTP2_FLAG_NONE, last_stream, code,
                                           data.data(), data.size());
  if (status == 0) ++own_goaways_;
  return status;
}

bool Protocol::write(int32_t stream, HeldBytes chunk) {
  Outlet* outlet = outlet_of(stream);
  if (outlet == nullptr) return false;
  memory_ += chunk.span().size();
  outlet->add(std::move(chunk));
  nghttp2_session_resume_data(session(), stream);
  return outlet->size() > 0;
}

void Protocol::end(int32_t stream, bool has_trailers) {
  Outlet* outlet = outlet_of(stream);
  if (outlet == nullptr) return;
  outlet->is_ended = true;
  outlet->wants_trailers = has_trailers;
  nghttp2_session_resume_data(session(), stream);
}

void Protocol::release_streams() {
  output_.clear();
  outlets_.clear();
}

Journal::Entry& Protocol::note(Happening what, int32_t stream, int64_t first, int64_t second) {
  return journal_.entries.emplace_back(what, stream, first, second);
}

void Protocol::note_text(ByteView text) {
  journal_.add_text(text);
  ++journal_.entries.back().text_count;
}

void Protocol::fail(int code) {
  if (!std::exchange(has_failed_, true)) note(Happening::kFailure, 0, code);
}

Outlet* Protocol::outlet_of(int32_t stream) {
  const auto found = outlets_.find(stream);
  return found == outlets_.end() ? nullptr : &found->second;
}

}  // namespace devir::http2
