#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/result.h"

namespace devir {

enum class Access : uint8_t { kRead, kWrite, kNetwork, kChildProcess, kWorker, kLast = kWorker };

/// What an instance may reach outside itself. Bindings do not ask: the argument types in
/// `guarded.h` do it for them.
class Permissions {
 public:
  /// Who grants, and so in whose words a denial says what is missing.
  enum class Source : uint8_t { kHost, kFlags };

  /// Grants nothing.
  explicit Permissions(Source source = Source::kHost) : source_(source) {}

  static Permissions all();

  /// `resource` is "*", a host, a program, or an absolute path, which covers all that is below it.
  /// A path may end in "*".
  void grant(Access access, std::string_view resource);

  /// Takes back what `grant` gave for the same resource, or for "*" all that it gave.
  void revoke(Access access, std::string_view resource);

  /// `resource` is a path as the kernel will get it, a host, or a program.
  [[nodiscard]] Result<void> check(Access access, std::string_view resource) const {
    if (allows_all(access) || allows(access, resource)) [[likely]]
      return {};
    return denial(access, resource);
  }

  [[nodiscard]] bool allows(Access access, std::string_view resource) const;
  [[nodiscard]] bool allows_all(Access access) const {
    return grants_[std::to_underlying(access)].everything;
  }

 private:
  struct Grants {
    bool everything = false;
    std::vector<std::string> resources;
  };

  [[nodiscard]] Failure denial(Access access, std::string_view resource) const;

  Source source_;
  std::array<Grants, std::to_underlying(Access::kLast) + 1> grants_;
};

}  // namespace devir
