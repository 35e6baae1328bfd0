#pragma once

// Making, listing and removing folders. A whole tree is one operation.

#include <dirent.h>

#include <memory>
#include <mutex>

#include "bindings/fs/values.h"
#include "runtime/guarded.h"
#include "support/c_pointer.h"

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

/// Sorted within each folder, and level by level if `recursive`.
Result<Listing> list_folder(const ReadablePath& path, Encoding encoding, bool with_types,
                            bool recursive);

using FolderStream = CPointer<DIR, closedir>;

/// A folder that is read in batches, on any thread.
struct OpenFolder {
  std::mutex mutex;
  FolderStream stream;
  std::string path;
};

Result<std::shared_ptr<OpenFolder>> open_folder(const ReadablePath& path);

/// Up to `count` entries, and none at the end.
Result<Listing> read_folder(const std::shared_ptr<OpenFolder>& folder, Encoding encoding,
                            uint32_t count);
void close_folder(const std::shared_ptr<OpenFolder>& folder);

}  // namespace devir::fs
