#pragma once

#include <devir/options.h>

#include "runtime/settings.h"

namespace devir {

/// Fails for a malformed flag or a working directory that does not exist.
Result<Settings> settings_for(const Options& options);

}  // namespace devir
