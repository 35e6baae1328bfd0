#include "bindings/tls/tls_stream.h"

#include <cppgc/persistent.h>

#include <algorithm>
#include <array>

namespace devir::tls {
namespace {

constexpr size_t kRecordSize = SSL3_RT_MAX_PLAIN_LENGTH;
/// How much is encrypted for one write, and decrypted for one delivery.
constexpr size_t kWriteSize = 16 * kRecordSize;
constexpr size_t kBatchSize = 4 * kRecordSize;

/// Drops the first `count` bytes, and returns whether none is left.
bool drop_front(std::vector<ByteView>& parts, size_t count) {
  auto rest = parts.begin();
  for (; rest != parts.end() && rest->size() <= count; ++rest) count -= rest->size();
  if (rest != parts.end()) *rest = rest->subspan(count);
  parts.erase(parts.begin(), rest);
  return parts.empty();
}

}  // namespace

Result<void> TlsStream::initialize(SSL_CTX* context, bool is_server) {
  ssl_ = DEVIR_TRY(crypto::own<SslPointer>(SSL_new(context)));
  BIO* bio = DEVIR_TRY(wire_.make_bio()).release();
  SSL_set_bio(ssl_.get(), bio, bio);
  negotiation_.bind(ssl_.get());
  (is_server ? SSL_set_accept_state : SSL_set_connect_state)(ssl_.get());
  has_begun_ = is_server;
  mark_open();
  return {};
}

Result<SSL*> TlsStream::ssl() const {
  if (!is_open()) return error("ERR_TLS_INVALID_STATE", "The TLS connection is closed");
  return ssl_.get();
}

Result<void> TlsStream::attach_transport(ByteStream* transport,
                                         std::optional<ByteView> early_input) {
  if (!is_open() || transport_ != nullptr || transport == this || transport->has_listener()) {
    return error("ERR_INVALID_STATE", "Invalid state: the connection is already in use");
  }
  wire_.lend_input(early_input.value_or(ByteView()));
  wire_.keep_input();
  if (transport->is_open()) {
    transport_ = transport;
    transport->set_listener(this);
  } else {
    on_stream_closed();
  }
  if (wire_.has_input()) schedule();
  return {};
}

void TlsStream::begin() {
  has_begun_ = true;
  schedule();
}

void TlsStream::set_ref(bool ref) {
  if (transport_ != nullptr) transport_->set_ref(ref);
}

void TlsStream::release() {
  if (ByteStream* transport = std::exchange(transport_, nullptr)) transport->set_listener(nullptr);
  unsent_.reset();
  if (is_inside_openssl_) return;
  // Without this OpenSSL would spoil the session, which another connection may resume.
  SSL_set_shutdown(ssl_.get(), SSL_SENT_SHUTDOWN);
  ssl_.reset();
}

void TlsStream::on_data(ByteView bytes) {
  touch();
  wire_.lend_input(bytes);
  pump();
  wire_.keep_input();
}

void TlsStream::on_end(int status) {
  if (input_status_ == 0) input_status_ = status;
  pump();
}

void TlsStream::on_drain(int status) {
  touch();
  if (status != 0) output_status_ = status;
  pump();
}

void TlsStream::on_stream_closed() {
  transport_ = nullptr;
  if (input_status_ == 0) input_status_ = UV_EOF;
  output_status_ = UV_EPIPE;
  schedule();
}

void TlsStream::schedule() {
  needs_pumping_ = true;
  if (is_pumping_ || std::exchange(is_scheduled_, true)) return;
  instance().scheduler().defer([self = cppgc::Persistent<TlsStream>(this)] {
    self->is_scheduled_ = false;
    self->pump();
  });
}

/// Every step may run JavaScript, which may close the stream or bring more to do.
void TlsStream::pump() {
  needs_pumping_ = true;
  if (std::exchange(is_pumping_, true)) return;
  while (is_open() && std::exchange(needs_pumping_, false)) {
    if (!is_secure_) shake_hands();
    if (is_open()) write_records();
    if (is_open()) report_notices();
    if (is_open()) read_records();
    if (is_open()) report_end();
    if (is_open()) finish_output();
  }
  is_pumping_ = false;
  adjust_reading();
}

/// Runs an operation that returns as `SSL_read` does, and returns its `SSL_ERROR_` code.
int TlsStream::call_openssl(auto operation) {
  if (ERR_peek_error() != 0) ERR_clear_error();
  is_inside_openssl_ = true;
  const int result = operation(ssl_.get());
  is_inside_openssl_ = false;
  if (result > 0) return SSL_ERROR_NONE;
  const int outcome = SSL_get_error(ssl_.get(), result);
  if (outcome == SSL_ERROR_SSL || outcome == SSL_ERROR_SYSCALL) {
    failure_ = crypto::openssl_error("The TLS connection has failed");
    has_failed_ = true;
    output_status_ = UV_EPROTO;
  } else if (outcome == SSL_ERROR_ZERO_RETURN) {
    input_status_ = UV_EOF;
  }
  return outcome;
}

void TlsStream::restart_handshake() {
  if (!is_secure_ || has_failed_) return;
  call_openssl(SSL_do_handshake);
  flush();
  schedule();
}

void TlsStream::shake_hands() {
  if (!has_begun_ || has_failed_ || transport_ == nullptr) return;
  call_openssl(SSL_do_handshake);
  report_notices();
}

void TlsStream::report_notices() {
  for (auto& [event, data, id] : std::exchange(negotiation_.notices, {})) {
    if (event == TlsEvent::kSecure) is_secure_ = true;
    emit(event, std::move(data), std::move(id));
  }
  if (auto hello = std::exchange(negotiation_.hello, std::nullopt)) {
    emit(TlsEvent::kHello, std::move(*hello));
  }
  // Only now, so that a peer that JavaScript has refused never sees the handshake complete.
  flush();
}

void TlsStream::read_records() {
  std::array<uint8_t, kBatchSize> plain;  // NOLINT(*-member-init): it is written before it is read.
  while (is_secure_ && is_reading() && !has_failed_) {
    size_t size = 0;
    int outcome = SSL_ERROR_NONE;
    auto has_more = [&] {
      return wire_.has_input() || SSL_pending(ssl_.get()) > 0 || SSL_in_init(ssl_.get()) != 0;
    };
    while (outcome == SSL_ERROR_NONE && size < plain.size() && is_open() && has_more()) {
      size_t count = 0;
      outcome = call_openssl(
          [&](SSL* ssl) { return SSL_read_ex(ssl, &plain[size], plain.size() - size, &count); });
      size += count;
    }
    if (unsent_ && !negotiation_.notices.empty()) needs_pumping_ = true;
    report_notices();
    if (size > 0 && is_open()) received(ByteView(plain).first(size));
    const bool is_stalled = outcome != SSL_ERROR_WANT_READ || !wire_.has_input();
    if (size < plain.size() && is_stalled) return;
  }
}

void TlsStream::report_end() {
  if (auto failure = std::exchange(failure_, std::nullopt)) {
    flush();
    return emit(TlsEvent::kFailure, *failure);
  }
  // Input that waits for the reader comes first.
  if (input_status_ == 0 || (is_secure_ && !is_reading()) || needs_pumping_) return;
  if (!std::exchange(has_reported_end_, true)) input_ended(input_status_);
}

int TlsStream::start_input() {
  adjust_reading();
  if (wire_.has_input() || input_status_ != 0 || SSL_pending(ssl_.get()) > 0) schedule();
  return 0;
}

void TlsStream::stop_input() {
  adjust_reading();
}

void TlsStream::adjust_reading() {
  if (transport_ == nullptr) return;
  const bool has_room = is_secure_ ? is_reading() : !wire_.has_input();
  transport_->set_reading(has_room && input_status_ == 0 && !has_failed_);
}

void TlsStream::flush() {
  if (wire_.output().empty() || transport_ == nullptr) return;
  const int status = transport_->write(wire_.output());
  wire_.clear_output();
  if (status < 0 && output_status_ == 0) output_status_ = status;
}

bool TlsStream::has_backlog() const {
  return transport_ != nullptr && transport_->is_writing();
}

/// Encrypts and writes for as long as the transport keeps up, and returns how much that was.
size_t TlsStream::encrypt(std::span<const ByteView> parts) {
  if (!is_secure_ || is_inside_openssl_) return 0;
  size_t taken = 0;
  auto seal = [&](ByteView plain) {
    if (plain.empty()) return true;
    if (output_status_ != 0 || has_backlog() || !is_open()) return false;
    if (plain.size() > kRecordSize) wire_.reserve_output(plain.size() + (plain.size() / 64));
    auto write = [&](SSL* ssl) {
      return SSL_write(ssl, plain.data(), static_cast<int>(plain.size()));
    };
    if (call_openssl(write) != SSL_ERROR_NONE) return false;
    taken += plain.size();
    if (wire_.output().size() >= kWriteSize) flush();
    return true;
  };
  // Small parts share a record.
  std::string joined;
  bool is_going = true;
  for (ByteView part : parts) {
    const bool is_small = parts.size() > 1 && part.size() < kRecordSize;
    if (!is_small || joined.size() + part.size() > kRecordSize) {
      is_going = seal(as_bytes(joined));
      joined.clear();
    }
    if (is_small) joined.append(as_text(std::exchange(part, {})));
    while (is_going && !part.empty()) {
      const ByteView batch = part.first(std::min(part.size(), kWriteSize));
      is_going = seal(batch);
      part = part.subspan(batch.size());
    }
    if (!is_going) break;
  }
  if (is_going) seal(as_bytes(joined));
  flush();
  if (failure_ || !negotiation_.notices.empty()) schedule();
  return taken;
}

ssize_t TlsStream::send_now(std::span<const ByteView> parts) {
  const size_t taken = encrypt(parts);
  return output_status_ != 0 ? output_status_ : static_cast<ssize_t>(taken);
}

int TlsStream::send_later(std::span<const ByteView> parts) {
  unsent_.emplace(parts.begin(), parts.end());
  if (is_secure_ && !has_backlog()) schedule();
  return 0;
}

void TlsStream::write_records() {
  if (!unsent_) return;
  const size_t taken = encrypt(*unsent_);
  if (failure_ || !unsent_) return;
  const bool is_done = drop_front(*unsent_, taken) && is_secure_ && !has_backlog();
  if (!is_done && output_status_ == 0) return;
  unsent_.reset();
  sent(output_status_);
}

int TlsStream::end_output() {
  ending_ = Ending::kWanted;
  schedule();
  return 0;
}

void TlsStream::finish_output() {
  // A client that has nothing to say still finishes its handshake.
  const bool must_wait = !is_secure_ && SSL_is_server(ssl_.get()) == 0 && output_status_ == 0;
  if (ending_ == Ending::kWanted && !must_wait) {
    ending_ = Ending::kFlushing;
    if (is_secure_ && !has_failed_) SSL_shutdown(ssl_.get());
    ERR_clear_error();
    flush();
    if (transport_ != nullptr) transport_->shut_down();
  }
  if (ending_ == Ending::kFlushing && !has_backlog()) {
    ending_ = Ending::kDone;
    output_ended(output_status_);
  }
}

}  // namespace devir::tls
