#include <devir/runtime.h>

#include "api/throwing.h"
#include "runtime/instance.h"

namespace devir {
namespace {

const LibraryExport kStartMain{.module = "internal/main/start_main", .name = "startMain"};

Settings settings_for(Options options) {
  Environment environment;
  if (!options.owns_process) {
    environment.use_own_directory(environment.directory().value_or("/"));
    environment.use_own_variables({});
  }
  return {.arguments = std::move(options.arguments),
          .flags = std::move(options.flags),
          .argv0 = std::move(options.argv0),
          .owns_process = options.owns_process,
          .environment = environment,
          .permissions = options.owns_process ? Permissions::all() : Permissions()};
}

}  // namespace

Runtime::Runtime(Platform& platform, Options options)
    : instance_(
          value_or_throw(Instance::create(*platform.shared_, settings_for(std::move(options))))) {}

Runtime::~Runtime() = default;

int Runtime::run() {
  return instance_->run();
}

int Runtime::run_main() {
  const Instance::Scope scope(*instance_);
  instance_->dispatch(kStartMain);
  return run();
}

}  // namespace devir
