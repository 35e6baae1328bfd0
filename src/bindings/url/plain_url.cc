#include "bindings/url/plain_url.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace devir {
namespace {

using CharacterSet = std::array<bool, 256>;

constexpr CharacterSet set_of(std::string_view characters) {
  CharacterSet set{};
  for (const char character : characters) set[character] = true;
  return set;
}

constexpr CharacterSet kInHost = set_of("abcdefghijklmnopqrstuvwxyz0123456789-.");

/// What no part after the host escapes.
constexpr CharacterSet kInTarget =
    set_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~!$&()*+,;=:@/%[]");

size_t skip(const CharacterSet& set, std::string_view text, size_t index) {
  while (index < text.size() && set[static_cast<uint8_t>(text[index])]) ++index;
  return index;
}

/// Not an IPv4 address, whose last label starts with a digit, nor Punycode, which needs checking.
bool is_plain_host(std::string_view host) {
  const std::string_view last_label = host.substr(host.rfind('.') + 1);
  return !last_label.empty() && last_label[0] >= 'a' && !host.contains("xn--");
}

bool may_have_escaped_dot(std::string_view path) {
  auto starts_one = [](char first, char second) {
    return second == '%' && (first == '/' || first == '.');
  };
  return path.contains('%') && std::ranges::adjacent_find(path, starts_one) != path.end();
}

size_t end_of_path(size_t size, const ada::url_components& parts) {
  return std::min<size_t>({parts.search_start, parts.hash_start, size});
}

}  // namespace

std::optional<ada::url_components> locate_plain_target(ada::url_components origin,
                                                       std::string_view target) {
  if (!target.starts_with('/') || target.starts_with("//")) return std::nullopt;
  size_t end = skip(kInTarget, target, 0);
  if (may_have_escaped_dot(target.substr(0, end))) return std::nullopt;

  auto locate_part = [&](char mark) -> uint32_t {
    if (end == target.size() || target[end] != mark) return ada::url_components::omitted;
    return origin.pathname_start + std::exchange(end, skip(kInTarget, target, end + 1));
  };
  origin.search_start = locate_part('?');
  origin.hash_start = locate_part('#');
  return end == target.size() ? std::optional(origin) : std::nullopt;
}

std::optional<ada::url_components> locate_plain_url(std::string_view text) {
  const bool is_secure = text.starts_with("https://");
  if (!is_secure && !text.starts_with("http://")) return std::nullopt;
  ada::url_components origin;
  origin.protocol_end = is_secure ? 6 : 5;
  origin.username_end = origin.host_start = origin.protocol_end + 2;
  origin.pathname_start = origin.host_end = skip(kInHost, text, origin.host_start);
  if (!is_plain_host(text.substr(origin.host_start, origin.host_end - origin.host_start)))
    return std::nullopt;

  if (const std::string_view rest = text.substr(origin.host_end); rest.starts_with(':')) {
    uint16_t port = 0;
    const auto [end, status] = std::from_chars(rest.data() + 1, rest.data() + rest.size(), port);
    if (status != std::errc() || rest[1] == '0' || port == (is_secure ? 443 : 80))
      return std::nullopt;
    origin.port = port;
    origin.pathname_start = end - text.data();
  }
  return locate_plain_target(origin, text.substr(origin.pathname_start));
}

std::optional<std::string_view> prefix_from_base(const ada::url_aggregator& base,
                                                 std::string_view reference) {
  const bool is_web = base.type == ada::scheme::HTTP || base.type == ada::scheme::HTTPS;
  if (!is_web || reference.empty()) return std::nullopt;
  const size_t origin_size = base.get_components().pathname_start;
  if (reference.front() == '/') return base.get_href().substr(0, origin_size);
  // With a colon it may have a scheme.
  if (reference.front() == '?' || reference.front() == '#' || reference.contains(':')) {
    return std::nullopt;
  }
  return base.get_href().substr(0, origin_size + base.get_pathname().rfind('/') + 1);
}

bool may_have_dot_segments(std::string_view href, const ada::url_components& parts) {
  const std::string_view path =
      href.substr(0, end_of_path(href.size(), parts)).substr(parts.pathname_start);
  for (size_t dot = path.find('.'); dot != std::string_view::npos; dot = path.find('.', dot + 1)) {
    if (path[dot - 1] == '/') return true;
  }
  return false;
}

size_t remove_dot_segments(std::span<char> href, ada::url_components& parts) {
  const auto path = href.begin() + parts.pathname_start;
  const auto path_end = href.begin() + end_of_path(href.size(), parts);
  auto kept_end = path;
  for (auto slash = path; slash != path_end;) {
    const auto next = std::find(slash + 1, path_end, '/');
    const std::string_view segment(slash + 1, next);
    if (segment == "..") {
      while (kept_end != path && *--kept_end != '/') continue;
    }
    if (segment != "." && segment != "..") {
      kept_end = std::shift_left(kept_end, next, slash - kept_end);
    } else if (next == path_end) {
      *kept_end++ = '/';
    }
    slash = next;
  }

  const auto removed = static_cast<uint32_t>(path_end - kept_end);
  std::shift_left(kept_end, href.end(), removed);
  for (uint32_t* offset : {&parts.search_start, &parts.hash_start}) {
    if (*offset != ada::url_components::omitted) *offset -= removed;
  }
  return href.size() - removed;
}

}  // namespace devir
