#pragma once

#include <fcntl.h>

#include <expected>

#include "support/bytes.h"

namespace devir {

/// The whole content of a file, or an errno. A relative `path` starts at the folder `directory`.
std::expected<Bytes, int> read_whole_file(const char* path, int directory = AT_FDCWD);

}  // namespace devir
