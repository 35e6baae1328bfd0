#include "modules/locations.h"

#include <ada.h>

#include <algorithm>
#include <ranges>

namespace devir::modules {

namespace {

/// Whether a path has steps, and none that is empty or starts with a dot.
bool is_plain(std::string_view path) {
  auto is_odd_step = [](char before, char first) {
    return before == '/' && (first == '/' || first == '.');
  };
  return !path.empty() && !path.starts_with('.') && !path.ends_with('/') &&
         std::ranges::adjacent_find(path, is_odd_step) == path.end();
}

}  // namespace

std::string_view parent_of(std::string_view path) {
  const size_t slash = path.rfind('/');
  return slash == 0 || slash == std::string_view::npos ? "/" : path.substr(0, slash);
}

std::string_view last_part_of(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::string resolve_path(std::string_view directory, std::string_view path) {
  std::string result;
  result.reserve(directory.size() + path.size() + 2);
  auto follow = [&](std::string_view steps) {
    if (is_plain(steps))
      return void(result.append(steps.starts_with('/') ? "" : "/").append(steps));
    for (const auto range : std::views::split(steps, '/')) {
      const std::string_view step(range);
      if (step == "..") {
        if (!result.empty()) result.resize(result.rfind('/'));
      } else if (!step.empty() && step != ".") {
        result.append("/").append(step);
      }
    }
  };
  if (!path.starts_with('/')) follow(directory);
  follow(path);
  return result.empty() ? "/" : result;
}

std::string path_to_url(std::string_view path) {
  constexpr std::string_view kReserved = "\"#%<>?[\\]^`{|}~";
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string url = "file://";
  for (const char character : path) {
    const auto byte = static_cast<uint8_t>(character);
    if (byte > ' ' && byte < 0x7f && !kReserved.contains(character)) {
      url += character;
    } else {
      url += {'%', kDigits[byte >> 4], kDigits[byte & 0xf]};
    }
  }
  return url;
}

Result<std::string> url_to_path(std::string_view url) {
  const auto parsed = ada::parse(url);
  if (!parsed || parsed->type != ada::scheme::FILE) {
    return type_error("ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
  }
  if (!parsed->get_hostname().empty()) {
    return type_error("ERR_INVALID_FILE_URL_HOST",
                      "File URL host must be \"localhost\" or empty on linux");
  }
  const std::string_view path = parsed->get_pathname();
  return ada::unicode::percent_decode(path, path.find('%'));
}

}  // namespace devir::modules
