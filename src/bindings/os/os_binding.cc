// Facts about the machine and its user.

#include <uv.h>

#include "bindings/process/ownership.h"
#include "engine/function.h"
#include "loop/system_error.h"
#include "support/c_pointer.h"

namespace devir {
namespace {

Result<void> unless_failed(int status, std::string_view syscall) {
  if (status != 0) return system_error(status, syscall);
  return {};
}

Result<std::string> host_name() {
  std::array<char, UV_MAXHOSTNAMESIZE> name{};
  size_t size = name.size();
  DEVIR_TRY(unless_failed(uv_os_gethostname(name.data(), &size), "uv_os_gethostname"));
  return std::string(name.data(), size);
}

Result<std::vector<std::string>> system_names() {
  uv_utsname_t names{};
  DEVIR_TRY(unless_failed(uv_os_uname(&names), "uv_os_uname"));
  return std::vector<std::string>{names.sysname, names.release, names.version, names.machine};
}

Result<double> uptime() {
  double seconds = 0;
  DEVIR_TRY(unless_failed(uv_uptime(&seconds), "uv_uptime"));
  return seconds;
}

std::vector<double> load_averages() {
  std::vector<double> averages(3);
  uv_loadavg(averages.data());
  return averages;
}

auto processors() {
  std::vector<std::tuple<std::string, int, std::vector<uint64_t>>> rows;
  uv_cpu_info_t* list = nullptr;
  int count = 0;
  if (uv_cpu_info(&list, &count) != 0) return rows;
  for (const auto& [model, speed, times] : std::span(list, count)) {
    rows.emplace_back(model, speed,
                      std::vector{times.user, times.nice, times.sys, times.idle, times.irq});
  }
  uv_free_cpu_info(list, count);
  return rows;
}

std::string address_text(const sockaddr_in6& address, int family) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (family == AF_INET6) {
    uv_ip6_name(&address, text.data(), text.size());
  } else {
    uv_ip4_name(reinterpret_cast<const sockaddr_in*>(&address), text.data(), text.size());
  }
  return text.data();
}

using Interface = std::tuple<std::string, std::string, std::string, std::vector<uint8_t>, bool,
                             std::optional<uint32_t>>;

Result<std::vector<Interface>> interfaces() {
  uv_interface_address_t* list = nullptr;
  int count = 0;
  DEVIR_TRY(unless_failed(uv_interface_addresses(&list, &count), "uv_interface_addresses"));
  std::vector<Interface> rows;
  for (const uv_interface_address_t& entry : std::span(list, count)) {
    const sockaddr_in6& address = entry.address.address6;
    const int family = address.sin6_family;
    rows.emplace_back(entry.name, address_text(address, family),
                      address_text(entry.netmask.netmask6, family),
                      std::vector<uint8_t>(std::begin(entry.phys_addr), std::end(entry.phys_addr)),
                      entry.is_internal != 0,
                      family == AF_INET6 ? std::optional(address.sin6_scope_id) : std::nullopt);
  }
  uv_free_interface_addresses(list, count);
  return rows;
}

Result<std::tuple<uint64_t, uint64_t, Bytes, Bytes, Bytes>> user() {
  uv_passwd_t entry{};
  DEVIR_TRY(unless_failed(uv_os_get_passwd(&entry), "uv_os_get_passwd"));
  const CPointer<uv_passwd_t, uv_os_free_passwd> owner(&entry);
  auto name = DEVIR_TRY(Bytes::copy(as_bytes(entry.username)));
  auto home = DEVIR_TRY(Bytes::copy(as_bytes(entry.homedir)));
  auto shell = DEVIR_TRY(Bytes::copy(as_bytes(entry.shell)));
  return std::tuple(entry.uid, entry.gid, std::move(name), std::move(home), std::move(shell));
}

Result<int32_t> priority(int pid) {
  int value = 0;
  DEVIR_TRY(unless_failed(uv_os_getpriority(pid, &value), "uv_os_getpriority"));
  return value;
}

Result<void> set_priority(Instance& instance, int pid, int value) {
  DEVIR_TRY(require_process_access(instance, pid));
  return unless_failed(uv_os_setpriority(pid, value), "uv_os_setpriority");
}

constexpr Export kExports[] = {
    function<host_name>("hostName"),
    function<system_names>("systemNames"),
    function<uptime>("uptime"),
    function<load_averages>("loadAverages"),
    function<uv_get_free_memory>("freeMemory"),
    function<uv_get_total_memory>("totalMemory"),
    function<uv_available_parallelism>("parallelism"),
    function<processors>("processors"),
    function<interfaces>("interfaces"),
    function<user>("user"),
    function<priority>("priority"),
    function<set_priority>("setPriority"),
};

}  // namespace

extern constexpr Binding os_binding{kExports};

}  // namespace devir
