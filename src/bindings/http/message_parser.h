#pragma once

#include <llhttp.h>

#include <string>
#include <string_view>

#include "bindings/http/field_block.h"
#include "support/pinned.h"

namespace devir::http {

enum class Leniency : uint8_t { kStrict, kHeaderValues, kEverything, kLast = kEverything };

struct ParserOptions {
  bool parses_requests = true;
  size_t max_head_bytes = 0;
  size_t max_fields = 0;  ///< Zero for no limit.
  Leniency leniency = Leniency::kStrict;
};

/// Turns the bytes of HTTP/1.1 messages into events, one at a time as the caller asks.
class MessageParser : Pinned {
 public:
  enum class Event : uint8_t { kNeedsInput, kHead, kBody, kEnd, kError };
  enum class Phase : uint8_t { kIdle, kInHead, kInBody };

  /// Facts about a head. lib/internal/http/head_flags.js numbers them alike.
  enum Flag : uint16_t {
    kKeepAlive = 1 << 0,
    kUpgrade = 1 << 1,
    kComplete = 1 << 2,  ///< A request without a body: no `kEnd` follows.
    kHasHost = 1 << 3,
    kHasExpect = 1 << 4,
  };
  static constexpr int kMinorVersionShift = 8;
  static constexpr int kMajorVersionShift = 12;

  explicit MessageParser(const ParserOptions& options);

  /// Consumes `input` up to the next event. There may be one even when `input` is empty.
  Event next(std::string_view& input);

  /// The peer has sent all that it will: gives `kEnd`, `kError`, or `kNeedsInput` between messages.
  Event finish();

  /// After `kHead`: the response has no body whatever its headers say, as for a HEAD request.
  void skip_body() { state_.flags |= F_SKIPBODY; }

  [[nodiscard]] Phase phase() const { return phase_; }
  /// Counts the messages that have begun.
  [[nodiscard]] uint64_t message_number() const { return message_number_; }

  // After `kHead`.
  [[nodiscard]] int method_or_status() const;
  [[nodiscard]] std::string_view target_or_reason() const { return first_line_; }
  [[nodiscard]] int flags() const { return flags_; }
  /// The headers, and after `kEnd` the trailers.
  [[nodiscard]] std::string_view fields() const { return fields_.text(); }

  /// After `kBody`: a part of the input.
  [[nodiscard]] std::string_view body() const { return body_; }

  /// How much of the body, or of its current chunk, the peer has still to send.
  [[nodiscard]] uint64_t body_bytes_due() const { return state_.content_length; }

  // After `kError`.
  [[nodiscard]] std::string_view error_code() const;
  [[nodiscard]] std::string_view error_reason() const;

 private:
  struct Callbacks;

  int begin_message();
  int count_head_bytes(size_t size);
  int end_field_name();
  int end_head();
  int count_extension_bytes(size_t size);
  int end_message();
  int pause_with(Event event);
  int refuse(const char* code, const char* reason);

  llhttp_t state_{};
  ParserOptions options_;
  std::string first_line_;
  FieldBlock fields_;
  std::string_view body_;
  size_t head_bytes_ = 0;
  size_t extension_bytes_ = 0;
  uint64_t message_number_ = 0;
  const char* refusal_code_ = nullptr;
  const char* refusal_reason_ = nullptr;
  int flags_ = 0;
  Event event_ = Event::kNeedsInput;
  Phase phase_ = Phase::kIdle;
};

}  // namespace devir::http
