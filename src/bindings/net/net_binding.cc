// Sockets, pipes and terminals for JavaScript.

#include <fcntl.h>

#include "bindings/net/socket.h"
#include "runtime/descriptors.h"

namespace devir {
namespace {

constexpr Export kMethods[] = {
    method<&Socket::bind>("bind"),
    method<&Socket::connect>("connect"),
    method<&Socket::listen>("listen"),
    method<&Socket::type>("type"),
    method<&Socket::descriptor>("descriptor"),
    method<&Socket::copy_descriptor>("copyDescriptor"),
    method<&Socket::local_address>("localAddress"),
    method<&Socket::remote_address>("remoteAddress"),
    method<&Socket::unsent_bytes>("unsentBytes"),
    method<&Socket::set_no_delay>("setNoDelay"),
    method<&Socket::set_keep_alive>("setKeepAlive"),
    method<&Socket::set_type_of_service>("setTypeOfService"),
    method<&Socket::type_of_service>("getTypeOfService"),
    method<&Socket::abort_on_close>("abortOnClose"),
    method<&Socket::share>("share"),
    method<&Socket::set_blocking>("setBlocking"),
    method<&Socket::set_terminal_mode>("setTerminalMode"),
    method<&Socket::attach_descriptor>("attachDescriptor"),
    method<&Socket::take_descriptor>("takeDescriptor"),
};

Result<std::variant<int, Socket*>> adopt(Instance& instance, Socket::Type type, int fd) {
  // In a host's process, any other descriptor may be the host's own connection.
  if (fd <= STDERR_FILENO && !instance.state<Descriptors>().contains(fd)) return UV_EBADF;
  if (fd > STDERR_FILENO && !instance.settings().owns_process) {
    DEVIR_TRY(instance.permissions().check(Access::kNetwork, ""));
  }
  return Socket::adopt(instance, type, fd);
}

/// In network order. An IPv4 address fills the first four.
using IpBytes = std::array<uint8_t, sizeof(in6_addr)>;

int family_of(int version) {
  return version == 4 ? AF_INET : AF_INET6;
}

std::optional<IpBytes> parse_ip(std::string_view text, int version) {
  IpBytes bytes{};
  if (text.contains('\0') || uv_inet_pton(family_of(version), text.data(), bytes.data()) != 0) {
    return std::nullopt;
  }
  return bytes;
}

/// The usual spelling of an address, if it is one.
std::optional<std::string> spell_ip(std::string_view text, int version) {
  const std::optional<IpBytes> bytes = parse_ip(text, version);
  if (!bytes) return std::nullopt;
  std::array<char, INET6_ADDRSTRLEN> spelling{};
  uv_inet_ntop(family_of(version), bytes->data(), spelling.data(), spelling.size());
  return spelling.data();
}

/// An address as a BigInt, or undefined. One of IPv4 counts as the IPv6 address that it maps to.
JsResult ip_number(v8::Isolate* isolate, std::string_view text, int version) {
  const std::optional<IpBytes> bytes = parse_ip(text, version);
  if (!bytes) return v8::Undefined(isolate);
  constexpr uint64_t kMapped = 0xffff;
  std::array<uint64_t, 2> words{version == 4 ? kMapped : 0, 0};  // The lower one first.
  for (const uint8_t byte :
       std::span(*bytes).first(version == 4 ? sizeof(in_addr) : bytes->size())) {
    words = {words[0] << 8U | byte, words[1] << 8U | words[0] >> 56U};
  }
  return attempt(v8::BigInt::NewFromWords(isolate->GetCurrentContext(), 0, 2, words.data()));
}

bool is_blocking(int fd) {
  return (fcntl(fd, F_GETFL) & O_NONBLOCK) == 0;
}

/// Undoes what a stream did to stdin, stdout or stderr, which other processes share.
void restore_blocking(uint8_t fd) {
  if (fd <= STDERR_FILENO) fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) & ~O_NONBLOCK);
}

void keep_from_children(int fd) {
  fcntl(fd, F_SETFD, FD_CLOEXEC);
}

void restore_terminal() {
  uv_tty_reset_mode();
}

/// One that is never opened, and so gives the loop nothing to do.
Result<Socket*> sample_socket(Instance& instance) {
  return make_wrapper<Socket>(instance.isolate(), instance, Socket::Type::kPipe);
}

constexpr Export kExports[] = {
    function<sample_socket>("sampleSocket"),
    function<Socket::create>("createSocket"),
    function<adopt>("adopt"),
    function<Socket::bind_datagram>("bindDatagram"),
    function<keep_from_children>("keepFromChildren"),
    function<spell_ip>("spellIp"),
    function<ip_number>("ipNumber"),
    function<is_blocking>("isBlocking"),
    function<restore_blocking>("restoreBlocking"),
    function<restore_terminal>("restoreTerminal"),
    constant("IPV6_ONLY", UV_TCP_IPV6ONLY),
    constant("REUSE_PORT", UV_TCP_REUSEPORT),
};

}  // namespace

const WrapperClass Socket::kClass{
    .name = "Socket", .methods = kMethods, .base = &ByteStream::kClass};

extern constexpr Binding net_binding{kExports};

}  // namespace devir
