#include "api/settings_for.h"

#include <algorithm>

#include "runtime/memory_limit.h"
#include "runtime/node_options.h"
#include "runtime/permission_flags.h"

namespace devir {
namespace {

void grant_path(Settings& settings, Access access, const std::string& path) {
  settings.permissions.grant(access, path == "*" ? path : settings.environment.anchor(path));
}

void grant_by_host(Settings& settings, const Grants& grants) {
  for (const std::string& path : grants.read) grant_path(settings, Access::kRead, path);
  for (const std::string& path : grants.write) grant_path(settings, Access::kWrite, path);
  for (const std::string& host : grants.hosts) settings.permissions.grant(Access::kNetwork, host);
  if (grants.child_processes) settings.permissions.grant(Access::kChildProcess, "*");
  if (grants.workers) settings.permissions.grant(Access::kWorker, "*");
}

/// For a heap of 2 GB or more V8 maps its built-in code a second time, which reads the process's
/// whole memory map and would be a quarter of the time that it takes to make a runtime.
size_t default_old_generation() {
  constexpr size_t kLargest = size_t{2047} << 20;
  return std::min(kLargest, MemoryLimit({}).constraints().max_old_generation_size_in_bytes());
}

Result<Environment> own_environment(const Options& options) {
  Environment environment;
  Environment::Variables variables = options.environment;
  const std::vector<std::string>& granted = options.permissions.environment;
  if (std::ranges::contains(granted, "*")) variables.merge(environment.variables());
  for (const std::string& name : granted) {
    if (auto value = environment.variable(name)) variables.emplace(name, std::move(*value));
  }
  environment.use_own_variables(std::move(variables));
  environment.use_own_directory(environment.directory().value_or("/"));
  if (!options.directory.empty()) DEVIR_TRY(environment.change_directory(options.directory));
  return environment;
}

}  // namespace

Result<Settings> settings_for(const Options& options) {
  Settings settings{.arguments = options.arguments,
                    .flags = options.flags,
                    .argv0 = options.argv0,
                    .owns_process = options.owns_process,
                    .permissions = Permissions(),
                    .limits = {.time = options.time_limit, .memory = options.memory_limit}};
  if (!options.owns_process) {
    settings.environment = DEVIR_TRY(own_environment(options));
    if (options.memory_limit == 0) settings.limits.old_generation = default_old_generation();
    grant_by_host(settings, options.permissions);
    return settings;
  }
  const ParsedFlags flags = DEVIR_TRY(parse_flags_after_node_options(options.flags));
  const std::string entry = options.arguments.empty() ? "" : options.arguments.front();
  settings.permissions = permissions_from_flags(flags, entry).value_or(Permissions::all());
  return settings;
}

}  // namespace devir
