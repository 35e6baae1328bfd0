#pragma once

#include <string>
#include <vector>

#include "support/bytes.h"

namespace devir::http2 {

/// lib/internal/http2/session_events.js numbers them alike, and says what each carries.
enum class Happening : uint8_t {
  kHeaders,
  kPromise,
  kData,
  kEnd,
  kWritten,
  kWantsTrailers,
  kClosed,
  kFrameError,
  kSettings,
  kSettingsAck,
  kPing,
  kGoaway,
  kAltsvc,
  kOrigin,
  kFailure,
};

/// What nghttp2 has reported and JavaScript has yet to hear. nghttp2 must not be re-entered from
/// its callbacks, so they only write here.
struct Journal {
  struct Entry {
    Happening what;
    int32_t stream = 0;
    int64_t first = 0;
    int64_t second = 0;
    /// How many of `texts` are its own. They follow those of the entry before.
    uint32_t text_count = 0;
  };

  struct Text {
    uint32_t size;
    bool is_name = false;
    bool is_sensitive = false;
  };

  void add_text(ByteView bytes, bool is_name = false, bool is_sensitive = false) {
    characters.append(as_text(bytes));
    texts.emplace_back(bytes.size(), is_name, is_sensitive);
  }

  std::vector<Entry> entries;
  /// Their characters lie one after another.
  std::vector<Text> texts;
  std::string characters;
  /// The bytes of every `kData`, in its first `payload_size` bytes.
  Bytes payload;
  size_t payload_size = 0;
};

}  // namespace devir::http2
