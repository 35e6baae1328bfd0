#include "runtime/permissions.h"

#include <algorithm>
#include <filesystem>
#include <optional>

namespace devir {
namespace {

namespace fs = std::filesystem;

struct Wording {
  std::string_view permission;
  std::string_view flag;
  std::string_view option;
};

constexpr Wording kWordings[] = {
    {"FileSystemRead", "--allow-fs-read", "read"},
    {"FileSystemWrite", "--allow-fs-write", "write"},
    {"Net", "--allow-net", "hosts"},
    {"ChildProcess", "--allow-child-process", "child_processes"},
    {"WorkerThreads", "--allow-worker", "workers"},
};

/// As many as Linux follows.
constexpr int kMostLinks = 40;

bool is_path(Access access) {
  return access == Access::kRead || access == Access::kWrite;
}

/// Where the kernel ends up, also if the path's end, or the target of a link, does not exist.
std::optional<fs::path> follow(fs::path reached, const fs::path& rest, int& links) {
  for (const fs::path& part : rest) {
    if (part.empty() || part == ".") continue;
    if (part == "..") {
      reached = reached.parent_path();
      continue;
    }
    std::error_code is_no_link;
    const fs::path target = fs::read_symlink(reached / part, is_no_link);
    if (is_no_link) {
      reached /= part;
      continue;
    }
    auto next = ++links > kMostLinks ? std::nullopt : follow(reached, target, links);
    if (!next) return std::nullopt;
    reached = std::move(*next);
  }
  return reached;
}

/// The one spelling of a resource. Empty, which no grant matches, if there is none.
std::string identify(Access access, std::string_view resource) {
  if (is_path(access)) {
    std::error_code ignored;
    int links = 0;
    return follow({}, fs::absolute(resource, ignored), links).value_or("");
  }
  std::string name(resource);
  if (access == Access::kNetwork) {
    for (char& letter : name) letter = static_cast<char>(std::tolower(letter));
  }
  return name;
}

bool covers_path(std::string_view grant, std::string_view path) {
  if (const size_t star = grant.find('*'); star != std::string_view::npos) {
    return (std::string(path) + '/').starts_with(grant.substr(0, star));
  }
  return path.starts_with(grant) &&
         (path.size() == grant.size() || grant.ends_with('/') || path[grant.size()] == '/');
}

}  // namespace

Permissions Permissions::all() {
  Permissions permissions;
  for (Grants& grants : permissions.grants_) grants.everything = true;
  return permissions;
}

void Permissions::grant(Access access, std::string_view resource) {
  Grants& grants = grants_[std::to_underlying(access)];
  if (resource == "*") {
    grants.everything = true;
  } else if (std::string name = identify(access, resource); !name.empty()) {
    grants.resources.push_back(std::move(name));
  }
}

void Permissions::revoke(Access access, std::string_view resource) {
  Grants& grants = grants_[std::to_underlying(access)];
  if (resource == "*") {
    grants = {};
  } else {
    std::erase(grants.resources, identify(access, resource));
  }
}

bool Permissions::allows(Access access, std::string_view resource) const {
  const Grants& grants = grants_[std::to_underlying(access)];
  if (grants.everything || grants.resources.empty()) return grants.everything;
  const std::string name = identify(access, resource);
  return std::ranges::any_of(grants.resources, [&](const std::string& grant) {
    return is_path(access) ? covers_path(grant, name) : grant == name;
  });
}

Failure Permissions::denial(Access access, std::string_view resource) const {
  const Wording& wording = kWordings[std::to_underlying(access)];
  std::string message = "Access to this API has been restricted. ";
  if (source_ == Source::kFlags) {
    message.append("Use ").append(wording.flag).append(" to manage permissions.");
  } else {
    message.append("The host has not granted permissions.").append(wording.option);
    if (!resource.empty()) message.append(" for '").append(resource).append("'");
  }
  return error("ERR_ACCESS_DENIED", message)
      .with("permission", wording.permission)
      .with("resource", resource);
}

}  // namespace devir
