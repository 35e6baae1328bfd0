#pragma once

#include "runtime/callback.h"
#include "runtime/guarded.h"
#include "runtime/resource.h"

namespace devir {

/// A UDP socket. A negative result is a libuv status, and every `ip` is a literal address.
class UdpSocket final : public Resource {
 public:
  static const WrapperClass kClass;

  /// What `send` returns if the datagram has to wait; `on_sent(status)` follows, in order.
  static constexpr int kQueued = INT32_MAX;

  /// The address and the port, or a status.
  using Address = std::variant<int, std::pair<std::string, int>>;

  explicit UdpSocket(Instance& instance) : Resource(instance) {}

  static Result<UdpSocket*> create(Instance& instance, v8::Local<v8::Function> on_sent);

  /// `flags` are `uv_udp_flags`.
  int bind(const Endpoint& ip, uint16_t port, unsigned flags);
  int adopt(int fd);

  /// Without an `ip`, it disconnects.
  int connect(const std::optional<Endpoint>& ip, uint16_t port);

  /// Returns the number of bytes. A connected socket takes no `ip`.
  int send(Data data, const std::optional<Endpoint>& ip, uint16_t port);

  /// Calls `on_message(bytes, ip, port)`, or `on_message(status)`.
  int receive(v8::Local<v8::Function> on_message);

  [[nodiscard]] Address address(bool remote) const;
  [[nodiscard]] int descriptor() const;
  [[nodiscard]] std::pair<size_t, size_t> queued_bytes_and_count() const;

  template <int (*kSet)(uv_udp_t*, int)>
  int set_option(int value) {
    return is_open() ? kSet(handle_.get(), value) : UV_EBADF;
  }

  /// A `size` of zero only asks.
  int buffer_size(bool receiving, int size);
  int set_multicast_interface(const std::string& ip);
  int set_membership(bool joins, const Endpoint& group, const std::optional<std::string>& interface,
                     const std::optional<std::string>& source);

  void set_ref(bool ref) { handle_.set_ref(ref); }
  void stop() { close(); }

  [[nodiscard]] std::string_view kind() const override { return "UDPWrap"; }
  [[nodiscard]] bool keeps_loop_alive() const override { return handle_.keeps_alive(); }

  void Trace(cppgc::Visitor* visitor) const override {
    Resource::Trace(visitor);
    on_message_.Trace(visitor);
    on_sent_.Trace(visitor);
  }

 private:
  int queue(ByteView data, const sockaddr* to);
  void on_close() override { handle_.close(); }

  Handle<uv_udp_t> handle_;
  Callback on_message_;
  Callback on_sent_;
  bool is_shared_ = false;
};

}  // namespace devir
