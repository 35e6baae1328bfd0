#pragma once

// Making and removing folders. A whole tree is one operation.

#include "bindings/fs/values.h"
#include "runtime/guarded.h"

namespace devir::fs {

/// With `recursive`, gives the first folder that it had to make.
Result<std::optional<std::string>> make_folder(const WritablePath& path, uint32_t mode,
                                               bool recursive);

/// `pattern` ends in "XXXXXX".
Result<Content> make_temporary_folder(const WritablePath& pattern, Encoding encoding);

Result<void> remove_folder(const WritablePath& path);

/// Removes anything but a folder, and that too if `recursive`; false if it left a folder for want
/// of that. It tries again after errors that may pass, waiting `retry_delay` ms longer each time.
Result<bool> remove_tree(const WritablePath& path, bool recursive, bool may_be_missing,
                         uint32_t retries, uint32_t retry_delay);

}  // namespace devir::fs
