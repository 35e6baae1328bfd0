#include "bindings/stream/byte_stream.h"

#include <cppgc/persistent.h>

#include <algorithm>
#include <array>

namespace devir {
namespace {

constexpr size_t kUsualBatch = 4 * 1024;
constexpr size_t kLargestBatch = 64 * 1024;

size_t total_size(std::span<const ByteView> parts) {
  size_t size = 0;
  for (const ByteView part : parts) size += part.size();
  return size;
}

/// What is left of `part` once `taken` bytes have gone, which it counts down.
ByteView skip(ByteView part, size_t& taken) {
  const size_t count = std::min(part.size(), taken);
  taken -= count;
  return part.subspan(count);
}

}  // namespace

void ByteStream::Trace(cppgc::Visitor* visitor) const {
  Resource::Trace(visitor);
  visitor->Trace(on_event_);
}

void ByteStream::on_close() {
  if (!batch_.empty()) send_now(std::array{as_bytes(std::exchange(batch_, {}))});
  is_reading_ = is_writing_ = false;
  if (StreamListener* listener = std::exchange(listener_, nullptr)) listener->on_stream_closed();
  release();
  queue_.clear();
  in_flight_.clear();
  queued_bytes_ = 0;
  on_event_.reset();
}

void ByteStream::touch() {
  uv_update_time(&instance().loop());
  last_active_ = uv_now(&instance().loop());
}

void ByteStream::set_listener(StreamListener* listener) {
  if (!is_open()) return;
  listener_ = listener;
  set_reading(listener != nullptr || script_wants_input_);
}

int ByteStream::set_reading(bool reading) {
  if (!is_open()) return UV_EBADF;
  if (reading == std::exchange(is_reading_, reading)) return 0;
  if (!reading) {
    stop_input();
    return 0;
  }
  const int status = start_input();
  is_reading_ = status == 0;
  return status;
}

void ByteStream::received(ByteView bytes) {
  bytes_read_ += bytes.size();
  touch();
  if (listener_ != nullptr) return listener_->on_data(bytes);
  forward_data(bytes);
}

void ByteStream::received(Bytes bytes) {
  if (listener_ != nullptr) return received(bytes.view());
  bytes_read_ += bytes.size();
  touch();
  emit(Event::kData, std::move(bytes));
}

void ByteStream::forward_data(ByteView bytes) {
  emit(Event::kData, bytes);
}

void ByteStream::input_ended(int status) {
  set_reading(false);
  if (listener_ != nullptr) return listener_->on_end(status);
  forward_end(status);
}

ssize_t ByteStream::begin_write(std::span<const ByteView> parts) {
  if (!is_open()) return UV_EBADF;
  if (is_shut_down_) return UV_EPIPE;
  touch();
  const size_t size = total_size(parts);
  bytes_written_ += size;
  if (is_batching_ && !is_writing_ && batch_.size() + size <= kLargestBatch) {
    batch_.reserve(kUsualBatch);
    for (const ByteView part : parts) batch_.append(as_text(part));
    return static_cast<ssize_t>(size);
  }
  end_batch();
  return is_writing_ ? 0 : send_now(parts);
}

void ByteStream::end_batch() {
  is_batching_ = false;
  if (batch_.empty()) return;
  const std::string batch = std::exchange(batch_, {});
  bytes_written_ -= batch.size();
  write(as_bytes(batch));  // If it fails, so does the next read or write.
}

int ByteStream::finish_write() {
  if (is_writing_) return kQueued;
  if (queue_.empty() && !has_backlog()) return kWritten;
  const int status = send_queue();
  return status == 0 ? kQueued : status;
}

int ByteStream::write(std::span<const ByteView> parts) {
  const ssize_t result = begin_write(parts);
  if (result < 0) return static_cast<int>(result);
  auto taken = static_cast<size_t>(result);
  if (const size_t left = total_size(parts) - taken; left > 0) {
    Result<Bytes> copy = Bytes::allocate(left);
    if (!copy) return UV_ENOMEM;
    uint8_t* end = copy->data();
    for (const ByteView part : parts) end = std::ranges::copy(skip(part, taken), end).out;
    const ByteView rest = copy->view();
    queue_.push_back({.owner = HeldBytes(std::move(*copy)), .rest = rest});
    queued_bytes_ += left;
  }
  return finish_write();
}

int ByteStream::write(std::vector<HeldBytes> parts) {
  std::vector<ByteView> views;
  views.reserve(parts.size());
  for (const HeldBytes& part : parts) views.emplace_back(part.span());
  const ssize_t result = begin_write(views);
  if (result < 0) return static_cast<int>(result);
  auto taken = static_cast<size_t>(result);
  for (HeldBytes& part : parts) {
    const ByteView rest = skip(part.span(), taken);
    if (rest.empty()) continue;
    queue_.push_back({.owner = std::move(part), .rest = rest});
    queued_bytes_ += rest.size();
  }
  return finish_write();
}

int ByteStream::send_queue() {
  in_flight_.swap(queue_);
  std::vector<ByteView> views;
  views.reserve(in_flight_.size());
  for (const Pending& pending : in_flight_) views.push_back(pending.rest);
  const int status = send_later(views);
  is_writing_ = status == 0;
  if (!is_writing_) {
    in_flight_.clear();
    queued_bytes_ = 0;
  }
  return status;
}

void ByteStream::sent(int status) {
  touch();
  for (const Pending& pending : in_flight_) queued_bytes_ -= pending.rest.size();
  in_flight_.clear();
  if (status == 0 && !queue_.empty()) {
    status = send_queue();
    if (status == 0) return;
  }
  is_writing_ = false;
  queue_.clear();
  queued_bytes_ = 0;
  if (is_shut_down_) end_output_now();

  const bool tells_script = std::exchange(script_awaits_drain_, false);
  if (listener_ != nullptr) listener_->on_drain(status);
  if (tells_script) emit(Event::kDrain, status);
}

void ByteStream::shut_down() {
  end_batch();
  if (!is_open() || std::exchange(is_shut_down_, true)) return;
  if (!is_writing_) end_output_now();
}

void ByteStream::end_output_now() {
  const int status = end_output();
  if (status == 0) return;
  instance().scheduler().defer(
      [self = cppgc::Persistent<ByteStream>(this), status] { self->output_ended(status); });
}

}  // namespace devir
