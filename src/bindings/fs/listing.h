#pragma once

// Listing a folder, or a whole tree, at once or in batches.

#include <memory>
#include <mutex>

#include "bindings/fs/entries.h"
#include "bindings/fs/values.h"
#include "runtime/guarded.h"

namespace devir::fs {

/// Sorted within each folder, and level by level if `recursive`.
Result<Listing> list_folder(const ReadablePath& path, Encoding encoding, bool with_types,
                            bool recursive);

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
