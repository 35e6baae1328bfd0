// WHATWG URLs, by ada. A URL crosses to JavaScript as its text and the offsets of its parts.

#include <ada.h>

#include <cstring>

#include "bindings/url/plain_url.h"
#include "engine/function.h"
#include "runtime/instance.h"

namespace devir {
namespace {

using Url = ada::url_aggregator;
using Text = v8::Local<v8::String>;

/// Mirrors lib/internal/url/record.js.
enum class Part : uint8_t {
  kProtocol,
  kUsername,
  kPassword,
  kHost,
  kHostname,
  kPort,
  kPathname,
  kSearch,
  kHash,
  kLast = kHash,
};

/// Programs resolve many URLs against one base, so the last one stays parsed.
class LastBase {
 public:
  /// Null if the text is no URL.
  const Url* parse(std::string_view text) {
    if (!url_ || text != text_) {
      url_ = ada::parse<Url>(text);
      text_ = text;
    }
    return url_ ? &*url_ : nullptr;
  }

 private:
  std::string text_;
  ada::result<Url> url_ = tl::unexpected(ada::errors::type_error);
};

void write_offsets(const ada::url_components& components, MutableByteView offsets) {
  static_assert(sizeof components == 8 * sizeof(uint32_t));
  if (offsets.size() >= sizeof components)
    std::memcpy(offsets.data(), &components, sizeof components);
}

JsResult href_of(v8::Isolate* isolate, const Url& url) {
  return string_from_latin1(isolate, as_bytes(url.get_href()));
}

/// The text of a plain URL that is `prefix` and then `rest`, whose offsets `locate` finds in that.
/// Empty if the URL is not plain.
JsResult join_plain(v8::Isolate* isolate, std::string_view prefix, std::string_view rest,
                    MutableByteView offsets, auto locate) {
  Scratch scratch;
  const MutableByteView bytes = DEVIR_TRY(scratch.reserve(prefix.size() + rest.size()));
  const std::span href(reinterpret_cast<char*>(bytes.data()), bytes.size());
  std::ranges::copy(rest, std::ranges::copy(prefix, href.begin()).out);
  std::optional<ada::url_components> parts = locate(as_text(bytes));
  if (!parts) return v8::Local<v8::Value>();
  const size_t size = may_have_dot_segments(as_text(bytes), *parts)
                          ? remove_dot_segments(href, *parts)
                          : href.size();
  write_offsets(*parts, offsets);
  return string_from_latin1(isolate, bytes.first(size));
}

JsResult parse(Instance& instance, MutableByteView offsets, Text input,
               std::optional<std::string_view> base_text) {
  v8::Isolate* isolate = instance.isolate();
  const Url* base = base_text ? instance.state<LastBase>().parse(*base_text) : nullptr;
  if (base_text && base == nullptr) return v8::Undefined(isolate);

  Scratch scratch;
  const std::string_view text = DEVIR_TRY(to_utf8(isolate, input, scratch));
  if (const auto plain = locate_plain_url(text)) {
    if (may_have_dot_segments(text, *plain)) {
      return join_plain(isolate, {}, text, offsets, [&](std::string_view) { return plain; });
    }
    write_offsets(*plain, offsets);
    return input;
  }
  if (const auto prefix = base != nullptr ? prefix_from_base(*base, text) : std::nullopt) {
    const ada::url_components& origin = base->get_components();
    auto locate = [&](std::string_view href) {
      return locate_plain_target(origin, href.substr(origin.pathname_start));
    };
    const auto href = DEVIR_TRY(join_plain(isolate, *prefix, text, offsets, locate));
    if (!href.IsEmpty()) return href;
  }

  const ada::result<Url> url = ada::parse<Url>(text, base);
  if (!url) return v8::Undefined(isolate);
  write_offsets(url->get_components(), offsets);
  if (url->get_href() == text) return input;
  return href_of(isolate, *url);
}

bool can_parse(std::string_view input, std::optional<std::string_view> base) {
  return ada::can_parse(input, base ? &*base : nullptr);
}

/// A value that the part cannot take leaves the URL as it is.
void set_part(Url& url, Part part, std::string_view value) {
  switch (part) {
    case Part::kProtocol:
      return void(url.set_protocol(value));
    case Part::kUsername:
      return void(url.set_username(value));
    case Part::kPassword:
      return void(url.set_password(value));
    case Part::kHost:
      return void(url.set_host(value));
    case Part::kHostname:
      return void(url.set_hostname(value));
    case Part::kPort:
      return void(url.set_port(value));
    case Part::kPathname:
      return void(url.set_pathname(value));
    case Part::kSearch:
      return url.set_search(value);
    case Part::kHash:
      return url.set_hash(value);
  }
}

JsResult update(v8::Isolate* isolate, MutableByteView offsets, std::string_view href, Part part,
                std::string_view value) {
  ada::result<Url> url = ada::parse<Url>(href);
  if (!url) return v8::Undefined(isolate);
  set_part(*url, part, value);
  write_offsets(url->get_components(), offsets);
  return href_of(isolate, *url);
}

std::string domain_to_ascii(std::string_view domain) {
  ada::result<Url> url = ada::parse<Url>("ws://x");
  if (domain.empty() || !url->set_hostname(domain)) return "";
  return std::string(url->get_hostname());
}

JsResult percent_decode(v8::Isolate* isolate, std::string_view text, Encoding encoding) {
  return encode(isolate, as_bytes(ada::unicode::percent_decode(text, text.find('%'))), encoding);
}

std::string form_encode(std::string_view text) {
  std::string encoded =
      ada::unicode::percent_encode(text, ada::character_sets::WWW_FORM_URLENCODED_PERCENT_ENCODE);
  std::ranges::replace(encoded, ' ', '+');
  return encoded;
}

constexpr Export kExports[] = {
    function<parse>("parse"),
    function<can_parse>("canParse"),
    function<update>("update"),
    function<domain_to_ascii>("domainToAscii"),
    function<ada::idna::to_ascii>("labelsToAscii"),
    function<ada::idna::to_unicode>("labelsToUnicode"),
    function<percent_decode>("percentDecode"),
    function<form_encode>("formEncode"),
};

}  // namespace

extern constexpr Binding url_binding{kExports};

}  // namespace devir
