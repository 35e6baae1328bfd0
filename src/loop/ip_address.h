#pragma once

#include <uv.h>

#include <cstdint>
#include <string>

namespace devir {

/// An IPv4 or IPv6 address with a port, as the kernel takes it.
class IpAddress {
 public:
  /// Returns a libuv status.
  int parse(const char* ip, uint16_t port);

  [[nodiscard]] sockaddr* get() { return reinterpret_cast<sockaddr*>(&storage_); }

 private:
  sockaddr_storage storage_{};
};

/// A link-local IPv6 address ends in "%" and the name of its interface.
std::string ip_text(const sockaddr& address);
int port_of(const sockaddr& address);

}  // namespace devir
