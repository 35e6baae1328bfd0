#include "bindings/http/message_parser.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace devir::http {
namespace {

constexpr size_t kMaxChunkExtensionBytes = 16 * 1024;

consteval uint8_t number_of(std::string_view name) {
  return std::ranges::find(kCommonNames, name) - kCommonNames.begin() + 1;
}

void apply(Leniency leniency, llhttp_t* state) {
  if (leniency == Leniency::kHeaderValues) llhttp_set_lenient_header_value_relaxed(state, 1);
  if (leniency != Leniency::kEverything) return;
  for (auto* relax :
       {llhttp_set_lenient_headers, llhttp_set_lenient_chunked_length,
        llhttp_set_lenient_keep_alive, llhttp_set_lenient_transfer_encoding,
        llhttp_set_lenient_version, llhttp_set_lenient_data_after_close,
        llhttp_set_lenient_optional_lf_after_cr, llhttp_set_lenient_optional_crlf_after_chunk,
        llhttp_set_lenient_optional_cr_before_lf, llhttp_set_lenient_spaces_after_chunk_size}) {
    relax(state, 1);
  }
}

}  // namespace

struct MessageParser::Callbacks {
  static MessageParser& of(llhttp_t* state) { return *static_cast<MessageParser*>(state->data); }

  static constexpr llhttp_settings_t make() {
    llhttp_settings_t on{};
    on.on_message_begin = [](llhttp_t* state) { return of(state).begin_message(); };
    on.on_url = on.on_status = [](llhttp_t* state, const char* data, size_t size) {
      of(state).first_line_.append(data, size);
      return of(state).count_head_bytes(size);
    };
    on.on_header_field = [](llhttp_t* state, const char* data, size_t size) {
      of(state).fields_.add_to_name({data, size});
      return of(state).count_head_bytes(size);
    };
    on.on_header_field_complete = [](llhttp_t* state) { return of(state).end_field_name(); };
    on.on_header_value = [](llhttp_t* state, const char* data, size_t size) {
      of(state).fields_.add_to_value({data, size});
      return of(state).count_head_bytes(size);
    };
    on.on_header_value_complete = [](llhttp_t* state) {
      of(state).fields_.end_value();
      return 0;
    };
    on.on_headers_complete = [](llhttp_t* state) { return of(state).end_head(); };
    on.on_chunk_extension_name =
        on.on_chunk_extension_value = [](llhttp_t* state, const char*, size_t size) {
          return of(state).count_extension_bytes(size);
        };
    on.on_chunk_header = [](llhttp_t* state) {
      of(state).extension_bytes_ = 0;
      return 0;
    };
    on.on_body = [](llhttp_t* state, const char* data, size_t size) {
      of(state).body_ = {data, size};
      return size == 0 ? 0 : of(state).pause_with(Event::kBody);
    };
    on.on_message_complete = [](llhttp_t* state) { return of(state).end_message(); };
    return on;
  }
};

MessageParser::MessageParser(const ParserOptions& options) : options_(options) {
  static constexpr llhttp_settings_t kSettings = Callbacks::make();
  llhttp_init(&state_, options.parses_requests ? HTTP_REQUEST : HTTP_RESPONSE, &kSettings);
  state_.data = this;
  apply(options.leniency, &state_);
}

MessageParser::Event MessageParser::next(std::string_view& input) {
  if (std::exchange(event_, Event::kNeedsInput) == Event::kHead) fields_.clear();
  for (;;) {
    if (input.empty()) input = "";  // llhttp takes a null position for "no span".
    const llhttp_errno_t status = llhttp_execute(&state_, input.data(), input.size());
    if (status == HPE_OK) {
      input = {};
      return Event::kNeedsInput;
    }
    const char* stop = llhttp_get_error_pos(&state_);
    if (std::less_equal()(input.data(), stop) && std::less_equal()(stop, input.end())) {
      input.remove_prefix(stop - input.data());
    }
    if (status == HPE_PAUSED) {
      llhttp_resume(&state_);
      return event_;
    }
    if (status != HPE_PAUSED_UPGRADE) return Event::kError;
    // Whoever accepts an upgrade stops asking for events, so this one was declined.
    llhttp_resume_after_upgrade(&state_);
  }
}

MessageParser::Event MessageParser::finish() {
  if (phase_ == Phase::kIdle || llhttp_get_errno(&state_) != HPE_OK) return Event::kNeedsInput;
  const llhttp_errno_t status = llhttp_finish(&state_);
  if (status == HPE_OK) return Event::kNeedsInput;
  if (status == HPE_PAUSED) {
    llhttp_reset(&state_);
    return event_;
  }
  state_.error = status;
  return Event::kError;
}

int MessageParser::method_or_status() const {
  return options_.parses_requests ? state_.method : state_.status_code;
}

std::string_view MessageParser::error_code() const {
  return refusal_code_ != nullptr ? refusal_code_ : llhttp_errno_name(llhttp_get_errno(&state_));
}

std::string_view MessageParser::error_reason() const {
  const char* reason = refusal_code_ != nullptr ? refusal_reason_ : state_.reason;
  return reason != nullptr ? reason : "";
}

int MessageParser::begin_message() {
  first_line_.clear();
  fields_.clear();
  head_bytes_ = extension_bytes_ = 0;
  flags_ = 0;
  phase_ = Phase::kInHead;
  ++message_number_;
  return 0;
}

int MessageParser::count_head_bytes(size_t size) {
  head_bytes_ += size;
  if (head_bytes_ < options_.max_head_bytes) return 0;
  return refuse("HPE_HEADER_OVERFLOW", "Header overflow");
}

int MessageParser::end_field_name() {
  const uint8_t number = fields_.end_name();
  if (number == number_of("host")) flags_ |= kHasHost;
  if (number == number_of("expect")) flags_ |= kHasExpect;
  if (options_.max_fields == 0 || fields_.count() <= options_.max_fields) return 0;
  return refuse("HPE_HEADER_OVERFLOW", "Header overflow");
}

int MessageParser::end_head() {
  fields_.end_value();
  flags_ |= (state_.http_major << kMajorVersionShift) | (state_.http_minor << kMinorVersionShift);
  if (llhttp_should_keep_alive(&state_) != 0) flags_ |= kKeepAlive;
  if (state_.upgrade != 0) flags_ |= kUpgrade;
  phase_ = Phase::kInBody;
  head_bytes_ = 0;

  const bool has_body = (state_.flags & F_TRANSFER_ENCODING) != 0 || state_.content_length > 0;
  if (options_.parses_requests && !has_body) {
    flags_ |= kComplete;
    return 0;
  }
  return pause_with(Event::kHead);
}

int MessageParser::count_extension_bytes(size_t size) {
  extension_bytes_ += size;
  if (extension_bytes_ <= kMaxChunkExtensionBytes) return 0;
  return refuse("HPE_CHUNK_EXTENSIONS_OVERFLOW", "Chunk extensions overflow");
}

int MessageParser::end_message() {
  phase_ = Phase::kIdle;
  return pause_with((flags_ & kComplete) != 0 ? Event::kHead : Event::kEnd);
}

int MessageParser::pause_with(Event event) {
  event_ = event;
  return HPE_PAUSED;
}

int MessageParser::refuse(const char* code, const char* reason) {
  refusal_code_ = code;
  refusal_reason_ = reason;
  return HPE_USER;
}

}  // namespace devir::http
