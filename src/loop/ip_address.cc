#include "loop/ip_address.h"

#include <net/if.h>

#include <array>
#include <string_view>

namespace devir {

int IpAddress::parse(const char* ip, uint16_t port) {
  return std::string_view(ip).contains(':')
             ? uv_ip6_addr(ip, port, reinterpret_cast<sockaddr_in6*>(&storage_))
             : uv_ip4_addr(ip, port, reinterpret_cast<sockaddr_in*>(&storage_));
}

std::string ip_text(const sockaddr& address) {
  std::array<char, INET6_ADDRSTRLEN> digits{};
  uv_ip_name(&address, digits.data(), digits.size());
  std::string text = digits.data();
  if (address.sa_family != AF_INET6) return text;

  const auto& v6 = reinterpret_cast<const sockaddr_in6&>(address);
  std::array<char, IF_NAMESIZE> zone{};
  if (IN6_IS_ADDR_LINKLOCAL(&v6.sin6_addr) &&
      if_indextoname(v6.sin6_scope_id, zone.data()) != nullptr) {
    text.append("%").append(zone.data());
  }
  return text;
}

int port_of(const sockaddr& address) {
  // Both families keep it in the same place.
  return ntohs(reinterpret_cast<const sockaddr_in&>(address).sin_port);
}

}  // namespace devir
