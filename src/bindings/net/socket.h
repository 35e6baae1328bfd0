#pragma once

#include "bindings/stream/system_stream.h"
#include "runtime/guarded.h"

namespace devir {

/// A TCP or Unix socket, listening or connected, a pipe, or a terminal. Results are statuses.
/// With TCP a `host` is an IP address; otherwise it is a path, and `port` is ignored.
class Socket final : public SystemStream {
 public:
  static const WrapperClass kClass;

  /// The address, its IP version and the port; or a status.
  using Address = std::variant<int, std::tuple<std::string, int, int>>;

  Socket(Instance& instance, Type type) : SystemStream(instance, type) {}

  /// Makes a socket that has no descriptor yet.
  static Result<Socket*> create(Instance& instance, Type type);

  /// Makes one that owns `fd`, or gives a status.
  static Result<std::variant<int, Socket*>> adopt(Instance& instance, Type type, int fd);

  /// Holds a bound UDP socket without reading it, so that it can be sent to other processes.
  /// `flags` are `uv_udp_flags`.
  static Result<std::variant<int, Socket*>> bind_datagram(Instance& instance, const Endpoint& host,
                                                          uint16_t port, unsigned flags);

  /// `flags` are `uv_tcp_flags`.
  int bind(const Endpoint& host, uint16_t port, unsigned flags);

  /// Ends with `Event::kConnect`. What is written meanwhile is queued.
  int connect(const Endpoint& host, uint16_t port);

  /// Each connection comes as `Event::kConnection`.
  int listen(int backlog);

  [[nodiscard]] Address local_address() const;
  [[nodiscard]] Address remote_address() const;

  /// How much of the write under way the kernel has yet to take.
  [[nodiscard]] size_t unsent_bytes() const {
    return is_open() ? raw().stream.write_queue_size : 0;
  }

  int set_no_delay(bool enable);
  int set_keep_alive(bool enable, unsigned idle_seconds, std::optional<unsigned> interval_seconds,
                     std::optional<unsigned> probes);
  int set_type_of_service(int value);
  [[nodiscard]] int type_of_service() const;

  /// Makes closing send a reset.
  int abort_on_close();

  /// Lets every user read or write a Unix socket.
  int share(bool readable, bool writable);
  int set_blocking(bool blocking);
  int set_terminal_mode(int mode);

  [[nodiscard]] std::string_view kind() const override;

 private:
  [[nodiscard]] bool is(Type wanted) const { return is_open() && type() == wanted; }
  [[nodiscard]] Address address(decltype(&uv_tcp_getsockname) query) const;
  [[nodiscard]] std::pair<int, int> traffic_class_option() const;
  void accept(int status);

  bool is_listening_ = false;
};

}  // namespace devir
