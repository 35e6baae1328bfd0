#include <bit>
#include <climits>
#include <cstring>

#include "bindings/http/connection.h"

namespace devir {
namespace {

using http::Connection;

Result<Connection*> create_connection(Instance& instance, v8::Local<v8::Object> owner,
                                      bool parses_requests, size_t max_head_bytes,
                                      size_t max_fields, http::Leniency leniency) {
  const http::ParserOptions options{.parses_requests = parses_requests,
                                    .max_head_bytes = max_head_bytes,
                                    .max_fields = max_fields,
                                    .leniency = leniency};
  return make_wrapper<Connection>(instance.isolate(), instance, owner, options);
}

std::vector<v8::Local<v8::String>> common_header_names(v8::Isolate* isolate) {
  std::vector<v8::Local<v8::String>> names;
  names.reserve(http::kCommonNames.size());
  for (const std::string_view name : http::kCommonNames) names.push_back(intern(isolate, name));
  return names;
}

/// By the numbers that the parser reports.
std::vector<v8::Local<v8::String>> method_names(v8::Isolate* isolate) {
  std::vector<v8::Local<v8::String>> names;
  for (int method = 0; method <= HTTP_QUERY; ++method) {
    names.push_back(intern(isolate, llhttp_method_name(static_cast<llhttp_method_t>(method))));
  }
  return names;
}

JsResult encode_text(v8::Isolate* isolate, Data text) {
  return copy_to_array_buffer(isolate, text);
}

JsResult decode_text(v8::Isolate* isolate, ByteView bytes) {
  return string_from_utf8(isolate, as_text(bytes));
}

/// Masks or unmasks the payload of a WebSocket frame. The key's first byte is its lowest.
void mask(MutableByteView payload, uint32_t key) {
  static_assert(std::endian::native == std::endian::little);
  size_t index = 0;
  for (uint32_t word = 0; index + sizeof word <= payload.size(); index += sizeof word) {
    std::memcpy(&word, &payload[index], sizeof word);
    word ^= key;
    std::memcpy(&payload[index], &word, sizeof word);
  }
  for (; index < payload.size(); ++index, key >>= CHAR_BIT) payload[index] ^= key;
}

constexpr Export kExports[] = {
    function<create_connection>("createConnection"),
    function<common_header_names>("commonHeaderNames"),
    function<method_names>("methodNames"),
    function<encode_text>("encodeText"),
    function<decode_text>("decodeText"),
    function<mask>("mask"),
};

}  // namespace

extern constexpr Binding http_binding{kExports};

}  // namespace devir
