#pragma once

// Most URLs that programs parse are plain web addresses, normal but for a "." or ".." in the path.
// Recognising one takes a single pass. Anything in doubt is left to the full parser.

#include <ada.h>

#include <optional>
#include <span>
#include <string_view>

namespace devir {

/// The offsets of an http or https URL in which parsing would escape and change nothing, other than
/// to remove dot segments.
std::optional<ada::url_components> locate_plain_url(std::string_view text);

/// The same for a URL made of the part of `origin` before its path, and `target`, such as "/a?b".
std::optional<ada::url_components> locate_plain_target(ada::url_components origin,
                                                       std::string_view target);

/// What comes before a `reference` such as "/a" or "../a" in the URL that it leads to from `base`.
std::optional<std::string_view> prefix_from_base(const ada::url_aggregator& base,
                                                 std::string_view reference);

bool may_have_dot_segments(std::string_view href, const ada::url_components& parts);

/// Removes them from a plain URL and moves its offsets. Returns the new size.
size_t remove_dot_segments(std::span<char> href, ada::url_components& parts);

}  // namespace devir
