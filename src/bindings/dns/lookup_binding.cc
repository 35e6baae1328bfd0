// Names and addresses as the system finds them. A failure is a libuv status, which lib/ words.

#include <netdb.h>
#include <uv.h>

#include "loop/ip_address.h"
#include "runtime/blocking.h"
#include "runtime/guarded.h"
#include "support/c_pointer.h"

namespace devir {
namespace {

int to_uv_status(int error) {
  switch (error) {
    case EAI_ADDRFAMILY:
      return UV_EAI_ADDRFAMILY;
    case EAI_AGAIN:
      return UV_EAI_AGAIN;
    case EAI_BADFLAGS:
      return UV_EAI_BADFLAGS;
    case EAI_FAMILY:
      return UV_EAI_FAMILY;
    case EAI_MEMORY:
      return UV_EAI_MEMORY;
    case EAI_NODATA:
    case EAI_NONAME:
      return UV_EAI_NONAME;
    case EAI_OVERFLOW:
      return UV_EAI_OVERFLOW;
    case EAI_SYSTEM:
      return errno != 0 ? -errno : UV_EAI_FAIL;
    default:
      return UV_EAI_FAIL;
  }
}

/// `version` is 4, 6 or 0 for both.
std::variant<int, std::vector<std::string>> find_addresses(const Endpoint& host, int version,
                                                           int flags) {
  addrinfo hints{.ai_flags = flags, .ai_family = AF_UNSPEC, .ai_socktype = SOCK_STREAM};
  if (version != 0) hints.ai_family = version == 4 ? AF_INET : AF_INET6;
  addrinfo* first = nullptr;
  if (const int error = getaddrinfo(host.c_str(), nullptr, &hints, &first))
    return to_uv_status(error);
  const CPointer<addrinfo, freeaddrinfo> list(first);

  std::vector<std::string> addresses;
  for (const addrinfo* entry = first; entry != nullptr; entry = entry->ai_next) {
    addresses.push_back(ip_text(*entry->ai_addr));
  }
  if (addresses.empty()) return UV_EAI_NONAME;
  return addresses;
}

std::variant<int, std::pair<std::string, std::string>> find_names(const Endpoint& ip,
                                                                  uint16_t port) {
  IpAddress address;
  if (const int status = address.parse(ip.c_str(), port)) return status;

  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> service{};
  const int error = getnameinfo(address.get(), sizeof address, host.data(), host.size(),
                                service.data(), service.size(), NI_NAMEREQD);
  if (error != 0) return to_uv_status(error);
  return std::pair<std::string, std::string>(host.data(), service.data());
}

constexpr Export kExports[] = {
    blocking<find_addresses, Lane::kLookup>("findAddresses"),
    blocking<find_names, Lane::kLookup>("findNames"),
    constant("ADDRCONFIG", AI_ADDRCONFIG),
    constant("ALL", AI_ALL),
    constant("V4MAPPED", AI_V4MAPPED),
};

}  // namespace

extern constexpr Binding lookup_binding{kExports};

}  // namespace devir
