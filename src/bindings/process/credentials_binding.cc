// The user and the groups that the process acts as.

#include <grp.h>
#include <pwd.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "bindings/process/ownership.h"
#include "engine/function.h"
#include "loop/system_error.h"

namespace devir {
namespace {

Result<void> unless_failed(int status, std::string_view syscall) {
  if (status == 0) return {};
  const int number = -errno;
  return error(uv_err_name(number),
               std::string(uv_err_name(number)) + ", " + std::strerror(-number))
      .with("errno", number)
      .with("syscall", syscall);
}

/// Calls a reentrant look-up such as `getpwnam_r` with more room until the entry fits.
template <class Entry>
auto find_entry(auto look_up, auto key, auto read) -> std::optional<decltype(read(Entry()))> {
  Entry entry{};
  Entry* found = nullptr;
  std::vector<char> room(4096);
  while (look_up(key, &entry, room.data(), room.size(), &found) == ERANGE) {
    room.resize(room.size() * 2);
  }
  return found == nullptr ? std::nullopt : std::optional(read(entry));
}

std::optional<uid_t> user_id(const std::string& name) {
  return find_entry<passwd>(getpwnam_r, name.c_str(),
                            [](const passwd& user) { return user.pw_uid; });
}

std::optional<std::string> user_name(uid_t id) {
  return find_entry<passwd>(getpwuid_r, id,
                            [](const passwd& user) { return std::string(user.pw_name); });
}

std::optional<gid_t> group_id(const std::string& name) {
  return find_entry<group>(getgrnam_r, name.c_str(),
                           [](const group& entry) { return entry.gr_gid; });
}

std::tuple<uid_t, uid_t, gid_t, gid_t> ids() {
  return {getuid(), geteuid(), getgid(), getegid()};
}

Result<void> set_user(Instance& instance, uid_t id, bool effective_only) {
  DEVIR_TRY(require_ownership(instance, effective_only ? "process.seteuid()" : "process.setuid()"));
  return effective_only ? unless_failed(seteuid(id), "seteuid")
                        : unless_failed(setuid(id), "setuid");
}

Result<void> set_group(Instance& instance, gid_t id, bool effective_only) {
  DEVIR_TRY(require_ownership(instance, effective_only ? "process.setegid()" : "process.setgid()"));
  return effective_only ? unless_failed(setegid(id), "setegid")
                        : unless_failed(setgid(id), "setgid");
}

Result<std::vector<gid_t>> groups() {
  std::vector<gid_t> found(std::max(getgroups(0, nullptr), 0));
  const int count = getgroups(static_cast<int>(found.size()), found.data());
  if (count < 0) return system_error(errno, "getgroups");
  found.resize(count);
  if (!std::ranges::contains(found, getegid())) found.push_back(getegid());
  return found;
}

Result<void> set_groups(Instance& instance, const std::vector<gid_t>& wanted) {
  DEVIR_TRY(require_ownership(instance, "process.setgroups()"));
  return unless_failed(setgroups(wanted.size(), wanted.data()), "setgroups");
}

Result<void> init_groups(Instance& instance, const std::string& user, gid_t extra_group) {
  DEVIR_TRY(require_ownership(instance, "process.initgroups()"));
  return unless_failed(initgroups(user.c_str(), extra_group), "initgroups");
}

constexpr Export kExports[] = {
    function<user_id>("userId"),         function<user_name>("userName"),
    function<group_id>("groupId"),       function<ids>("ids"),
    function<set_user>("setUser"),       function<set_group>("setGroup"),
    function<groups>("groups"),          function<set_groups>("setGroups"),
    function<init_groups>("initGroups"),
};

}  // namespace

extern constexpr Binding credentials_binding{kExports};

}  // namespace devir
