#include "bindings/net/socket.h"

#include "loop/ip_address.h"
#include "loop/system_error.h"

namespace devir {
namespace {

/// An `Endpoint` holds no NUL, so lib/ puts a mark before every path: '@' for an abstract name.
std::string unix_path(Instance& instance, const Endpoint& marked) {
  std::string path = marked.str().substr(marked.str().empty() ? 0 : 1);
  if (marked.str().starts_with('@')) return '\0' + path;
  return instance.environment().anchor(std::move(path));
}

Socket* socket_of(const uv_stream_t* stream) {
  return static_cast<Socket*>(owner_of<SystemStream>(stream));
}

int status_of(int result) {
  return result == 0 ? 0 : -errno;
}

}  // namespace

Result<Socket*> Socket::create(Instance& instance, Type type) {
  auto* socket = DEVIR_TRY(make_wrapper<Socket>(instance.isolate(), instance, type));
  if (const int status = socket->initialize(-1); status != 0) return system_error(status, "socket");
  return socket;
}

Result<std::variant<int, Socket*>> Socket::adopt(Instance& instance, Type type, int fd) {
  auto* socket = DEVIR_TRY(make_wrapper<Socket>(instance.isolate(), instance, type));
  int status = socket->initialize(fd);
  if (status == 0 && type != Type::kTerminal) {
    AnyStream& any = socket->raw();
    status = type == Type::kTcp ? uv_tcp_open(&any.tcp, fd) : uv_pipe_open(&any.pipe, fd);
  }
  if (status == 0) return socket;
  socket->close();
  return status;
}

Result<std::variant<int, Socket*>> Socket::bind_datagram(Instance& instance, const Endpoint& host,
                                                         uint16_t port, unsigned flags) {
  IpAddress address;
  Handle<uv_udp_t> udp;
  int fd = -1;
  int status = address.parse(host.c_str(), port);
  if (status == 0) status = udp.open(uv_udp_init, instance.loop(), nullptr);
  if (status == 0) status = uv_udp_bind(udp.get(), address.get(), flags);
  if (status == 0) status = uv_fileno(udp.base(), &fd);
  if (status != 0) return status;
  const int copy = duplicate_descriptor(fd);
  return copy < 0 ? copy : adopt(instance, Type::kPipe, copy);
}

int Socket::bind(const Endpoint& host, uint16_t port, unsigned flags) {
  if (is(Type::kPipe)) {
    const std::string path = unix_path(instance(), host);
    return uv_pipe_bind2(&raw().pipe, path.data(), path.size(), UV_PIPE_NO_TRUNCATE);
  }
  if (!is(Type::kTcp)) return UV_EBADF;
  IpAddress address;
  const int status = address.parse(host.c_str(), port);
  return status != 0 ? status : uv_tcp_bind(&raw().tcp, address.get(), flags);
}

int Socket::connect(const Endpoint& host, uint16_t port) {
  auto on_connected = [](uv_connect_t* request, int status) {
    Socket* self = socket_of(request->handle);
    delete request;
    if (self == nullptr) return;
    self->touch();
    self->emit(Event::kConnect, status);
  };
  if (!is(Type::kTcp) && !is(Type::kPipe)) return UV_EBADF;
  if (raw().stream.connect_req != nullptr) return UV_EALREADY;
  auto request = std::make_unique<uv_connect_t>();
  int status = 0;
  if (type() == Type::kPipe) {
    const std::string path = unix_path(instance(), host);
    // libuv makes a pipe readable and writable only if it opens it, which binding does not do.
    if (descriptor() >= 0) uv_pipe_open(&raw().pipe, descriptor());
    status = uv_pipe_connect2(request.get(), &raw().pipe, path.data(), path.size(),
                              UV_PIPE_NO_TRUNCATE, on_connected);
  } else {
    IpAddress address;
    status = address.parse(host.c_str(), port);
    if (status == 0)
      status = uv_tcp_connect(request.get(), &raw().tcp, address.get(), on_connected);
  }
  if (status == 0) std::ignore = request.release();
  return status;
}

int Socket::listen(int backlog) {
  // libuv would bind a socket without a descriptor by itself, past the permission to do so.
  if (descriptor() < 0) return UV_EBADF;
  auto on_connection = [](uv_stream_t* stream, int status) { socket_of(stream)->accept(status); };
  set_blocking(false);
  const int status = uv_listen(&raw().stream, backlog, on_connection);
  is_listening_ = status == 0;
  return status;
}

void Socket::accept(int status) {
  instance().enter([&]() -> Result<void> {
    Socket* connection = nullptr;
    if (status == 0) {
      connection = DEVIR_TRY(create(instance(), type()));
      status = uv_accept(&raw().stream, &connection->raw().stream);
      connection->touch();
      if (status != 0) std::exchange(connection, nullptr)->close();
    }
    if (connection != nullptr) {
      emit(Event::kConnection, connection);
    } else {
      emit(Event::kConnection, status);
    }
    return {};
  });
}

Socket::Address Socket::address(decltype(&uv_tcp_getsockname) query) const {
  if (!is(Type::kTcp)) return UV_EBADF;
  IpAddress address;
  int size = sizeof address;
  if (const int status = query(&raw().tcp, address.get(), &size); status != 0) return status;
  const sockaddr& found = *address.get();
  return std::tuple(ip_text(found), found.sa_family == AF_INET ? 4 : 6, port_of(found));
}

Socket::Address Socket::local_address() const {
  return address(uv_tcp_getsockname);
}

Socket::Address Socket::remote_address() const {
  return address(uv_tcp_getpeername);
}

int Socket::set_no_delay(bool enable) {
  return is(Type::kTcp) ? uv_tcp_nodelay(&raw().tcp, enable ? 1 : 0) : 0;
}

int Socket::set_keep_alive(bool enable, unsigned idle_seconds,
                           std::optional<unsigned> interval_seconds,
                           std::optional<unsigned> probes) {
  if (!is(Type::kTcp)) return 0;
  if (enable && idle_seconds == 0) {  // Keeps the system's delay.
    const int on = 1;
    return status_of(setsockopt(descriptor(), SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on));
  }
  constexpr unsigned kUsualProbes = 10;
  return uv_tcp_keepalive_ex(&raw().tcp, enable ? 1 : 0, idle_seconds, interval_seconds.value_or(1),
                             probes.value_or(kUsualProbes));
}

std::pair<int, int> Socket::traffic_class_option() const {
  int family = 0;
  socklen_t size = sizeof family;
  getsockopt(descriptor(), SOL_SOCKET, SO_DOMAIN, &family, &size);
  if (family == AF_INET6) return {IPPROTO_IPV6, IPV6_TCLASS};
  return {IPPROTO_IP, IP_TOS};
}

int Socket::set_type_of_service(int value) {
  const auto [level, name] = traffic_class_option();
  return status_of(setsockopt(descriptor(), level, name, &value, sizeof value));
}

int Socket::type_of_service() const {
  const auto [level, name] = traffic_class_option();
  int value = 0;
  socklen_t size = sizeof value;
  return getsockopt(descriptor(), level, name, &value, &size) == 0 ? value : -errno;
}

int Socket::abort_on_close() {
  const linger none{.l_onoff = 1, .l_linger = 0};
  return status_of(setsockopt(descriptor(), SOL_SOCKET, SO_LINGER, &none, sizeof none));
}

int Socket::share(bool readable, bool writable) {
  if (!is(Type::kPipe)) return UV_EBADF;
  return uv_pipe_chmod(&raw().pipe, (readable ? UV_READABLE : 0) | (writable ? UV_WRITABLE : 0));
}

int Socket::set_blocking(bool blocking) {
  if (descriptor() < 0) return UV_EBADF;
  // The loop would wait in `accept` for a connection that is gone, or that another process took.
  if (is_listening_ && blocking) return UV_EINVAL;
  return uv_stream_set_blocking(&raw().stream, blocking ? 1 : 0);
}

int Socket::set_terminal_mode(int mode) {
  if (!is(Type::kTerminal) || mode < UV_TTY_MODE_NORMAL || mode > UV_TTY_MODE_IO) return UV_EINVAL;
  return uv_tty_set_mode(&raw().terminal, static_cast<uv_tty_mode_t>(mode));
}

std::string_view Socket::kind() const {
  if (type() == Type::kTcp) return is_listening_ ? "TCPServerWrap" : "TCPSocketWrap";
  return type() == Type::kTerminal ? "TTYWrap" : "PipeWrap";
}

}  // namespace devir
