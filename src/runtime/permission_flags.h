#pragma once

#include <optional>

#include "runtime/flags.h"
#include "runtime/permissions.h"

namespace devir {

/// Under Node's `--permission`: what the other flags allow, and reading the `entry` file.
/// Without that flag, nothing.
std::optional<Permissions> permissions_from_flags(const ParsedFlags& flags,
                                                  const std::string& entry);

/// Grants reading `path` if it is a file, and never a folder.
void grant_file(Permissions& permissions, const std::string& path);

}  // namespace devir
