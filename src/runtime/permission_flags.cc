#include "runtime/permission_flags.h"

#include <filesystem>

namespace devir {

std::optional<Permissions> permissions_from_flags(const ParsedFlags& flags,
                                                  const std::string& entry) {
  const std::string* model = flags.find("--permission");
  if (model == nullptr || *model != "true") return std::nullopt;

  Permissions permissions(Permissions::Source::kFlags);
  for (const auto& [flag, value] : flags.values) {
    if (flag == "--allow-fs-read") permissions.grant(Access::kRead, value);
    if (flag == "--allow-fs-write") permissions.grant(Access::kWrite, value);
    if (flag == "--require") grant_file(permissions, value);
    if (value != "true") continue;
    if (flag == "--allow-net") permissions.grant(Access::kNetwork, "*");
    if (flag == "--allow-child-process") permissions.grant(Access::kChildProcess, "*");
    if (flag == "--allow-worker") permissions.grant(Access::kWorker, "*");
  }
  if (flags.find("--eval") == nullptr) {
    grant_file(permissions, entry);
    grant_file(permissions, entry + ".js");
  }
  return permissions;
}

void grant_file(Permissions& permissions, const std::string& path) {
  std::error_code ignored;
  if (!path.contains('*') && std::filesystem::is_regular_file(path, ignored)) {
    permissions.grant(Access::kRead, path);
  }
}

}  // namespace devir
