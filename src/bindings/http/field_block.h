#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace devir::http {

/// JavaScript knows these by number, and makes no string for them. The most frequent come first.
inline constexpr auto kCommonNames = std::to_array<std::string_view>({
    "host",
    "connection",
    "content-length",
    "content-type",
    "date",
    "user-agent",
    "accept",
    "accept-encoding",
    "accept-language",
    "keep-alive",
    "transfer-encoding",
    "cookie",
    "expect",
    "authorization",
    "cache-control",
    "content-encoding",
    "etag",
    "if-modified-since",
    "if-none-match",
    "last-modified",
    "location",
    "origin",
    "referer",
    "sec-fetch-dest",
    "sec-fetch-mode",
    "sec-fetch-site",
    "server",
    "set-cookie",
    "upgrade",
    "vary",
    "x-forwarded-for",
    "x-forwarded-host",
    "x-forwarded-proto",
    "x-request-id",
});

/// The position of a name in `kCommonNames`, from one and whatever its case; zero for any other.
uint8_t common_number(std::string_view name);

/// The headers or trailers of a message in one string. Each is its `common_number` as a byte, its
/// name as it was sent, a colon, its value and a line feed.
class FieldBlock {
 public:
  void add_to_name(std::string_view part);
  /// Returns the name's `common_number`.
  uint8_t end_name();
  void add_to_value(std::string_view part) { text_.append(part); }
  void end_value();
  void clear();

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] size_t count() const { return count_; }

 private:
  std::string text_;
  size_t field_start_ = 0;
  size_t count_ = 0;
};

}  // namespace devir::http
