#pragma once

// Most URLs that programs parse are plain web addresses that are in their normal form already.
// Recognising one takes a single pass. Anything in doubt is left to the full parser.

#include <ada.h>

#include <optional>
#include <string_view>

namespace devir {

/// The offsets of an http or https URL that parsing would leave as it is.
std::optional<ada::url_components> locate_plain_url(std::string_view text);

/// The same for a URL made of the part of `origin` before its path, and `target`, such as "/a?b".
std::optional<ada::url_components> locate_plain_target(ada::url_components origin,
                                                       std::string_view target);

}  // namespace devir
