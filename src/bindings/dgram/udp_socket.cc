#include "bindings/dgram/udp_socket.h"

#include "loop/ip_address.h"
#include "loop/system_error.h"

namespace devir {
namespace {

/// The sockets of an instance read into one buffer, several datagrams with each system call.
struct Inbox {
  static constexpr size_t kDatagram = size_t{64} * 1024;
  static constexpr size_t kSize = 16 * kDatagram;
  std::unique_ptr<char[]> bytes =
      std::make_unique_for_overwrite<char[]>(kSize);  // NOLINT(*-c-arrays)
};

struct QueuedSend {
  uv_udp_send_t request{};
  std::string data;
};

uv_buf_t buffer_of(std::string_view data) {
  return {.base = const_cast<char*>(data.data()),
          .len = data.size()};  // NOLINT(*-const-cast): only read.
}

}  // namespace

Result<UdpSocket*> UdpSocket::create(Instance& instance, v8::Local<v8::Function> on_sent) {
  auto* self = DEVIR_TRY(make_wrapper<UdpSocket>(instance.isolate(), instance));
  const int status = self->handle_.open(uv_udp_init_ex, instance.loop(), self, UV_UDP_RECVMMSG);
  if (status != 0) return system_error(status, "socket");
  self->mark_open();
  self->on_sent_.set(instance.isolate(), on_sent);
  return self;
}

int UdpSocket::bind(const Endpoint& ip, uint16_t port, unsigned flags) {
  if (!is_open()) return UV_EBADF;
  IpAddress address;
  const int status = address.parse(ip.c_str(), port);
  return status != 0 ? status : uv_udp_bind(handle_.get(), address.get(), flags);
}

int UdpSocket::adopt(int fd) {
  if (!is_open()) return UV_EBADF;
  is_shared_ = true;
  if (!instance().permissions().allows_all(Access::kNetwork)) return UV_EACCES;
  return uv_guess_handle(fd) == UV_UDP ? uv_udp_open(handle_.get(), fd) : UV_EINVAL;
}

int UdpSocket::connect(const std::optional<Endpoint>& ip, uint16_t port) {
  if (!is_open()) return UV_EBADF;
  IpAddress address;
  const int status = ip ? address.parse(ip->c_str(), port) : 0;
  return status != 0 ? status : uv_udp_connect(handle_.get(), ip ? address.get() : nullptr);
}

int UdpSocket::send(Data data, const std::optional<Endpoint>& ip, uint16_t port) {
  // libuv would bind a socket without a descriptor by itself, past the permission to do so.
  if (descriptor() < 0) return UV_EBADF;
  IpAddress address;
  if (const int status = ip ? address.parse(ip->c_str(), port) : 0) return status;
  const sockaddr* to = ip ? address.get() : nullptr;
  const uv_buf_t buffer = buffer_of(as_text(data));
  const int sent = uv_udp_try_send(handle_.get(), &buffer, 1, to);
  return sent == UV_EAGAIN ? queue(data, to) : sent;
}

int UdpSocket::queue(ByteView data, const sockaddr* to) {
  auto on_sent = [](uv_udp_send_t* request, int status) {
    const std::unique_ptr<QueuedSend> finished(static_cast<QueuedSend*>(request->data));
    if (auto* self = owner_of<UdpSocket>(request->handle)) self->on_sent_(self->instance(), status);
  };
  auto send = std::make_unique<QueuedSend>();
  send->data = as_text(data);
  const uv_buf_t buffer = buffer_of(send->data);
  if (const int status = uv_udp_send(&send->request, handle_.get(), &buffer, 1, to, on_sent))
    return status;
  send->request.data = send.get();
  std::ignore = send.release();
  return kQueued;
}

int UdpSocket::receive(v8::Local<v8::Function> on_message) {
  if (descriptor() < 0) return UV_EBADF;
  on_message_.set(instance().isolate(), on_message);
  auto lend = [](uv_handle_t* handle, size_t /*wanted*/, uv_buf_t* buffer) {
    const auto* self = owner_of<UdpSocket>(handle);
    // What this process has read when it closes the socket is lost to the others that share it.
    *buffer = uv_buf_init(self->instance().state<Inbox>().bytes.get(),
                          self->is_shared_ ? Inbox::kDatagram : Inbox::kSize);
  };
  auto on_read = [](uv_udp_t* handle, ssize_t count, const uv_buf_t* buffer, const sockaddr* from,
                    unsigned) {
    auto* self = owner_of<UdpSocket>(handle);
    if (self == nullptr) return;
    if (count < 0) {
      self->on_message_(self->instance(), static_cast<int>(count));
    } else if (from != nullptr) {
      const ByteView bytes = as_bytes({buffer->base, static_cast<size_t>(count)});
      self->on_message_(self->instance(), bytes, ip_text(*from), port_of(*from));
    }
  };
  return uv_udp_recv_start(handle_.get(), lend, on_read);
}

UdpSocket::Address UdpSocket::address(bool remote) const {
  if (!is_open()) return UV_EBADF;
  IpAddress address;
  int size = sizeof address;
  const int status =
      (remote ? uv_udp_getpeername : uv_udp_getsockname)(handle_.get(), address.get(), &size);
  if (status != 0) return status;
  return std::pair(ip_text(*address.get()), port_of(*address.get()));
}

int UdpSocket::descriptor() const {
  int fd = UV_EBADF;
  if (is_open()) uv_fileno(handle_.base(), &fd);
  return fd;
}

std::pair<size_t, size_t> UdpSocket::queued_bytes_and_count() const {
  if (!is_open()) return {};
  return {uv_udp_get_send_queue_size(handle_.get()), uv_udp_get_send_queue_count(handle_.get())};
}

int UdpSocket::buffer_size(bool receiving, int size) {
  if (!is_open()) return UV_EBADF;
  const int status = (receiving ? uv_recv_buffer_size : uv_send_buffer_size)(handle_.base(), &size);
  return status != 0 ? status : size;
}

int UdpSocket::set_multicast_interface(const std::string& ip) {
  return is_open() ? uv_udp_set_multicast_interface(handle_.get(), ip.c_str()) : UV_EBADF;
}

int UdpSocket::set_membership(bool joins, const Endpoint& group,
                              const std::optional<std::string>& interface,
                              const std::optional<std::string>& source) {
  if (!is_open()) return UV_EBADF;
  const uv_membership change = joins ? UV_JOIN_GROUP : UV_LEAVE_GROUP;
  const char* local = interface ? interface->c_str() : nullptr;
  return source ? uv_udp_set_source_membership(handle_.get(), group.c_str(), local, source->c_str(),
                                               change)
                : uv_udp_set_membership(handle_.get(), group.c_str(), local, change);
}

}  // namespace devir
