#include "bindings/dns/channel.h"

namespace devir {
namespace {

using dns::Channel;

constexpr Export kMethods[] = {
    method<&Channel::query>("query"),
    method<&Channel::reverse>("reverse"),
    method<&Channel::cancel>("cancel"),
    method<&Channel::servers>("servers"),
    method<&Channel::set_servers>("setServers"),
    method<&Channel::set_local_addresses>("setLocalAddresses"),
};

constexpr Export kExports[] = {
    function<Channel::create>("createChannel"),
};

}  // namespace

const WrapperClass Channel::kClass{.name = "ChannelWrap", .methods = kMethods};

extern constexpr Binding dns_binding{kExports};

}  // namespace devir
