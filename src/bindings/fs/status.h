#pragma once

// Questions about a file. Each `cached_` function is the shortcut of the operation above it.

#include "bindings/fs/page_cache.h"
#include "bindings/fs/values.h"
#include "runtime/descriptors.h"
#include "runtime/guarded.h"

namespace devir::fs {

/// Nothing for a missing file that need not exist.
using FoundStatus = Result<std::optional<Status>>;

FoundStatus status_of_path(const ReadablePath& path, bool follows_link, bool as_bigint,
                           bool must_exist);
std::optional<FoundStatus> cached_status_of_path(const ReadablePath& path, bool follows_link,
                                                 bool as_bigint, bool must_exist);

Result<Status> status_of_descriptor(OwnFile fd, bool as_bigint);
std::optional<Result<Status>> cached_status_of_descriptor(OwnFile fd, bool as_bigint);

Result<VolumeStatus> status_of_volume(const ReadablePath& path, bool as_bigint);

Result<void> check_access(const ReadablePath& path, int mode);
bool exists(const ReadablePath& path);

Result<Content> read_link(const ReadablePath& path, Encoding encoding);

/// With `names_step`, an error is about the first step of the path that fails.
Result<Content> real_path(const ReadablePath& path, Encoding encoding, bool names_step);

/// The shortcut of an operation that does nothing but follow its first argument, a path.
template <bool kFollowsLink>
constexpr auto kIfPathIsCached = [](const Path& path, const auto&... /*rest*/) {
  return find_cached(path.c_str(), kFollowsLink).has_value();
};

}  // namespace devir::fs
