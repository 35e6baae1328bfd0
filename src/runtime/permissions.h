#pragma once

#include <cstdint>
#include <string_view>

#include "support/result.h"

namespace devir {

enum class Access : uint8_t { kRead, kWrite, kNetwork, kChildProcess };

/// What an instance may reach outside itself. Bindings do not ask: the argument types in
/// `guarded.h` do it for them.
class Permissions {
 public:
  /// Grants nothing.
  Permissions() = default;

  static Permissions all() {
    Permissions permissions;
    permissions.grants_all_ = true;
    return permissions;
  }

  /// `resource` is a path as the kernel will get it, a host, or a program.
  [[nodiscard]] Result<void> check(Access access, std::string_view resource) const {
    if (grants_all_) [[likely]]
      return {};
    return denial(access, resource);
  }

 private:
  static Failure denial(Access access, std::string_view resource);

  bool grants_all_ = false;
};

}  // namespace devir
