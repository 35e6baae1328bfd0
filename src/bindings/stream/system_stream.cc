#include "bindings/stream/system_stream.h"

#include <fcntl.h>
#include <sys/socket.h>

#include <algorithm>

namespace devir {
namespace {

constexpr size_t kUsualRead = 64 * 1024;
constexpr size_t kBulkRead = 256 * 1024;

/// Every read of an instance goes through this, so an idle connection holds no buffer.
struct ReadBuffer {
  Bytes bytes;
};

uv_buf_t to_buffer(ByteView bytes) {
  return {.base = const_cast<char*>(as_text(bytes).data()), .len = bytes.size()};
}

std::vector<uv_buf_t> to_buffers(std::span<const ByteView> parts) {
  std::vector<uv_buf_t> buffers;
  buffers.reserve(parts.size());
  for (const ByteView part : parts) buffers.push_back(to_buffer(part));
  return buffers;
}

uv_stream_t* as_stream(uv_pipe_t* pipe) {
  return reinterpret_cast<uv_stream_t*>(pipe);
}

}  // namespace

int duplicate_descriptor(int fd) {
  const int copy = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  return copy < 0 ? -errno : copy;
}

int SystemStream::initialize(int terminal_fd) {
  auto set_up = [&](uv_loop_t* loop, AnyStream* any) {
    if (type_ == Type::kTcp) return uv_tcp_init(loop, &any->tcp);
    if (type_ == Type::kTerminal) return uv_tty_init(loop, &any->terminal, terminal_fd, 0);
    return uv_pipe_init(loop, &any->pipe, type_ == Type::kChannel ? 1 : 0);
  };
  const int status = handle_.open(set_up, instance().loop(), this);
  if (status == 0) mark_open();
  return status;
}

int SystemStream::descriptor() const {
  if (!handle_) return UV_EBADF;
  int fd = -1;
  const int status = uv_fileno(handle_.base(), &fd);
  return status == 0 ? fd : status;
}

int SystemStream::copy_descriptor() const {
  return duplicate_descriptor(descriptor());
}

int SystemStream::start_input() {
  auto lend = [](uv_handle_t* handle, size_t /*suggested*/, uv_buf_t* buffer) {
    auto* self = owner_of<SystemStream>(handle);
    Bytes& bytes = self->instance().state<ReadBuffer>().bytes;
    // Without a buffer libuv reports ENOBUFS.
    if (bytes.empty()) bytes = Bytes::allocate(kBulkRead).value_or(Bytes());
    *buffer = to_buffer(
        bytes.view().first(std::min(bytes.size(), self->is_bulk_ ? kBulkRead : kUsualRead)));
  };
  auto on_read = [](uv_stream_t* stream, ssize_t size, const uv_buf_t* /*buffer*/) {
    auto* self = owner_of<SystemStream>(stream);
    if (size > 0) self->deliver(size);
    if (size < 0) self->input_ended(static_cast<int>(size));
  };
  return uv_read_start(&raw().stream, lend, on_read);
}

void SystemStream::deliver(size_t size) {
  Bytes& bytes = instance().state<ReadBuffer>().bytes;
  is_bulk_ = size >= kUsualRead;
  is_connected_tcp_ = type_ == Type::kTcp;
  if (size == kBulkRead && !has_listener()) return received(std::move(bytes));
  received(bytes.view().first(size));
}

void SystemStream::stop_input() {
  uv_read_stop(&raw().stream);
}

ssize_t SystemStream::send_now(std::span<const ByteView> parts) {
  if (parts.empty() || carrier_) return 0;
  int result = 0;
  if (parts.size() == 1 && is_connected_tcp_ && uv_is_writable(&raw().stream) != 0 &&
      uv_stream_get_write_queue_size(&raw().stream) == 0) {
    // libuv would use `write`, which takes a longer way, through the kernel's file layer.
    const ByteView bytes = parts.front();
    const ssize_t sent =
        uninterrupted([&] { return send(descriptor(), bytes.data(), bytes.size(), MSG_NOSIGNAL); });
    if (sent >= 0) return sent;
    result = errno == ENOBUFS ? UV_EAGAIN : -errno;
  } else if (parts.size() == 1) {
    const uv_buf_t buffer = to_buffer(parts.front());
    result = uv_try_write(&raw().stream, &buffer, 1);
  } else {
    result = uv_try_write(&raw().stream, to_buffers(parts).data(), parts.size());
  }
  return result == UV_EAGAIN ? 0 : result;
}

int SystemStream::send_later(std::span<const ByteView> parts) {
  struct Request {
    uv_write_t write;
    Handle<uv_pipe_t> carrier;
  };
  auto on_written = [](uv_write_t* write, int status) {
    auto* self = owner_of<SystemStream>(write->handle);
    delete static_cast<Request*>(write->data);
    if (self != nullptr) self->sent(status);
  };
  auto request = std::make_unique<Request>();
  request->carrier = std::move(carrier_);
  const int status = uv_write2(&request->write, &raw().stream, to_buffers(parts).data(),
                               parts.size(), as_stream(request->carrier.get()), on_written);
  if (status == 0) {
    Request* started = request.release();
    started->write.data = started;
  }
  return status;
}

int SystemStream::end_output() {
  auto on_ended = [](uv_shutdown_t* request, int status) {
    auto* self = owner_of<SystemStream>(request->handle);
    delete request;
    if (self != nullptr) self->output_ended(status);
  };
  auto request = std::make_unique<uv_shutdown_t>();
  const int status = uv_shutdown(request.get(), &raw().stream, on_ended);
  if (status == 0) std::ignore = request.release();
  return status;
}

void SystemStream::release() {
  handle_.close();
  carrier_.close();
}

int SystemStream::attach_descriptor(int fd) {
  if (!is_open() || type_ != Type::kChannel || carrier_) return UV_EINVAL;
  const int copy = duplicate_descriptor(fd);
  if (copy < 0) return copy;
  Descriptor owned(copy);
  carrier_.open(uv_pipe_init, instance().loop(), nullptr, 0);
  const int status = uv_pipe_open(carrier_.get(), copy);
  if (status == 0) {
    std::ignore = owned.release();
  } else {
    carrier_.close();
  }
  return status;
}

int SystemStream::take_descriptor() {
  if (!is_open() || type_ != Type::kChannel) return UV_EINVAL;
  Handle<uv_pipe_t> carrier;
  carrier.open(uv_pipe_init, instance().loop(), nullptr, 0);
  int fd = -1;
  int status = uv_accept(&raw().stream, as_stream(carrier.get()));
  if (status == 0) status = uv_fileno(carrier.base(), &fd);
  return status == 0 ? duplicate_descriptor(fd) : status;
}

}  // namespace devir
