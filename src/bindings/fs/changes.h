#pragma once

// Operations that change a name or an attribute. Times are in seconds; an id of -1 changes nothing.

#include "bindings/fs/values.h"
#include "runtime/descriptors.h"
#include "runtime/guarded.h"

namespace devir::fs {

Result<void> rename_path(const WritablePath& from, const WritablePath& to);
Result<void> make_link(const WritablePath& existing, const WritablePath& path);
/// A link can be moved, and can replace a folder between the check of a path and its use. So only
/// an instance that may read and write everything makes one.
struct LinkTarget : WritablePath {
  static Result<LinkTarget> request(Instance& instance, std::string given);
};

Result<void> make_symlink(const LinkTarget& target, const WritablePath& path);
Result<void> remove_name(const WritablePath& path);
Result<void> copy_file(const ReadablePath& from, const WritablePath& to, int flags);
Result<void> copy_files(const std::vector<ReadablePath>& from, const std::vector<WritablePath>& to,
                        int flags);

Result<void> set_mode(const WritablePath& path, uint32_t mode);
Result<void> set_owner(const WritablePath& path, int64_t user, int64_t group, bool follows_link);
Result<void> set_times(const WritablePath& path, double accessed, double modified,
                       bool follows_link);
Result<void> set_size(const WritablePath& path, int64_t size);

Result<void> set_descriptor_mode(ChangeableFile fd, uint32_t mode);
Result<void> set_descriptor_owner(ChangeableFile fd, int64_t user, int64_t group);
Result<void> set_descriptor_times(ChangeableFile fd, double accessed, double modified);
Result<void> set_descriptor_size(OwnFile fd, int64_t size);

Result<void> flush_all(OwnFile fd);
Result<void> flush_data(OwnFile fd);

}  // namespace devir::fs
