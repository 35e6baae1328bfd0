#pragma once

// The little that resolution needs of absolute paths and file URLs.

#include <string>
#include <string_view>

#include "support/result.h"

namespace devir::modules {

/// "/a/b" gives "/a", and "/a" gives "/".
std::string_view parent_of(std::string_view path);
std::string_view last_part_of(std::string_view path);

/// The absolute path that `path` means in `directory`, without ".", ".." or a slash at the end.
std::string resolve_path(std::string_view directory, std::string_view path);

std::string path_to_url(std::string_view path);

/// Ignores a query and a fragment. Fails for a URL that names no local file.
Result<std::string> url_to_path(std::string_view url);

}  // namespace devir::modules
