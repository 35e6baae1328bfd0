#include "runtime/permissions.h"

#include <array>
#include <string>

namespace devir {

Failure Permissions::denial(Access access, std::string_view resource) {
  constexpr std::array kNames = {"FileSystemRead", "FileSystemWrite", "Net", "ChildProcess"};
  const std::string name = kNames[std::to_underlying(access)];
  return error("ERR_ACCESS_DENIED", "Access to this API has been restricted: it needs " + name)
      .with("permission", name)
      .with("resource", resource);
}

}  // namespace devir
