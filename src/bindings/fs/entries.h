#pragma once

// What is in a folder, as the system tells it.

#include <dirent.h>

#include <cstdint>
#include <string>
#include <vector>

#include "support/c_pointer.h"
#include "support/result.h"

namespace devir::fs {

using FolderStream = CPointer<DIR, closedir>;

struct Entry {
  std::string name;
  uint8_t type;  ///< A DT_ constant.
};

constexpr size_t kAllEntries = SIZE_MAX;

/// Leaves errno set if it fails.
FolderStream open_stream(int parent, const char* path, int flags = 0);

/// Up to `most` entries, without "." and "..". An error names `syscall` and `path`.
Result<std::vector<Entry>> read_entries(DIR* stream, size_t most, const char* syscall,
                                        std::string_view path);

}  // namespace devir::fs
