// What `process.permission` asks of its instance. It can give grants up, and never get one.

#include "engine/function.h"
#include "runtime/instance.h"

namespace devir {
namespace {

bool has(Instance& instance, Access access, std::optional<std::string> resource) {
  if (!resource) return instance.permissions().allows_all(access);
  return instance.permissions().allows(access, instance.environment().anchor(*resource));
}

void drop(Instance& instance, Access access, std::optional<std::string> resource) {
  instance.permissions().revoke(access, resource ? instance.environment().anchor(*resource) : "*");
}

constexpr Export kExports[] = {
    function<has>("has"),
    function<drop>("drop"),
};

}  // namespace

extern constexpr Binding permissions_binding{kExports};

}  // namespace devir
