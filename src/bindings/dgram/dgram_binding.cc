#include "bindings/dgram/udp_socket.h"

namespace devir {
namespace {

constexpr Export kMethods[] = {
    method<&UdpSocket::bind>("bind"),
    method<&UdpSocket::adopt>("adopt"),
    method<&UdpSocket::connect>("connect"),
    method<&UdpSocket::send>("send"),
    method<&UdpSocket::receive>("receive"),
    method<&UdpSocket::address>("address"),
    method<&UdpSocket::descriptor>("descriptor"),
    method<&UdpSocket::queued_bytes_and_count>("queuedBytesAndCount"),
    method<&UdpSocket::set_option<uv_udp_set_broadcast>>("setBroadcast"),
    method<&UdpSocket::set_option<uv_udp_set_ttl>>("setTTL"),
    method<&UdpSocket::set_option<uv_udp_set_multicast_ttl>>("setMulticastTTL"),
    method<&UdpSocket::set_option<uv_udp_set_multicast_loop>>("setMulticastLoopback"),
    method<&UdpSocket::buffer_size>("bufferSize"),
    method<&UdpSocket::set_multicast_interface>("setMulticastInterface"),
    method<&UdpSocket::set_membership>("setMembership"),
    method<&UdpSocket::set_ref>("setRef"),
    method<&UdpSocket::stop>("close"),
};

constexpr Export kExports[] = {
    function<UdpSocket::create>("createSocket"), constant("QUEUED", UdpSocket::kQueued),
    constant("IPV6_ONLY", UV_UDP_IPV6ONLY),      constant("REUSE_ADDRESS", UV_UDP_REUSEADDR),
    constant("REUSE_PORT", UV_UDP_REUSEPORT),
};

}  // namespace

const WrapperClass UdpSocket::kClass{.name = "UDP", .methods = kMethods};

extern constexpr Binding dgram_binding{kExports};

}  // namespace devir
