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

bool may_have_dot_segment(std::string_view path) {
  auto starts_one = [](char first, char second) {
    return first == '/' && (second == '.' || second == '%');
  };
  return std::ranges::adjacent_find(path, starts_one) != path.end();
}

}  // namespace

std::optional<ada::url_components> locate_plain_target(ada::url_components origin,
                                                       std::string_view target) {
  if (!target.starts_with('/') || target.starts_with("//")) return std::nullopt;
  size_t end = skip(kInTarget, target, 0);
  if (may_have_dot_segment(target.substr(0, end))) return std::nullopt;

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

}  // namespace devir
