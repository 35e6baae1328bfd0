// ada turns a URL pattern into regular expressions, and lib/ runs them.

#include <ada.h>

#include "engine/function.h"

namespace devir {
namespace {

using Parts = std::vector<std::optional<std::string>>;
using Init = ada::url_pattern_init;

/// The order of the parts, as in lib/internal/url/pattern.js.
constexpr std::array kInitParts{&Init::protocol, &Init::username, &Init::password,
                                &Init::hostname, &Init::port,     &Init::pathname,
                                &Init::search,   &Init::hash,     &Init::base_url};

/// Gives ada V8's regular expressions. It runs one itself only to see what a protocol can match.
struct Expressions {
  using regex_type = std::string;  // NOLINT(*-identifier-naming): ada's name.

  static std::optional<regex_type> create_instance(std::string_view source, bool /*ignore_case*/) {
    return std::string(source);
  }

  static bool regex_match(std::string_view input, const regex_type& source) {
    v8::Isolate* isolate = v8::Isolate::GetCurrent();
    const v8::Local<v8::Context> context = isolate->GetCurrentContext();
    // lib/ reports an invalid expression, when it compiles them all.
    const v8::TryCatch ignored(isolate);
    const auto pattern = string_from_utf8(isolate, source);
    v8::Local<v8::RegExp> expression;
    v8::Local<v8::Object> match;
    return pattern &&
           v8::RegExp::New(context, *pattern, v8::RegExp::kUnicodeSets).ToLocal(&expression) &&
           expression->Exec(context, intern(isolate, input)).ToLocal(&match) && !match->IsNull();
  }

  /// ada requires it, but calls it only in its own matching, which is not used.
  static std::optional<Parts> regex_search(std::string_view /*input*/,
                                           const regex_type& /*source*/) {
    std::abort();
  }
};

Init init_from(const Parts& parts) {
  Init init;
  for (const auto& [member, part] : std::views::zip(kInitParts, parts)) init.*member = part;
  return init;
}

/// The pattern's text, its expression or else the exact text it matches, its group names, and
/// whether it has groups with expressions of their own.
using Component = std::tuple<std::string, std::optional<std::string>, std::string,
                             std::vector<std::string>, bool>;

Component describe(const ada::url_pattern_component<Expressions>& part) {
  std::optional<std::string> source;
  if (part.type == ada::url_pattern_component_type::REGEXP) source = part.regexp;
  if (part.type == ada::url_pattern_component_type::FULL_WILDCARD) source = "^(.*)$";
  return {part.pattern, source, part.exact_match_value, part.group_name_list,
          part.has_regexp_groups};
}

std::optional<std::vector<Component>> compile(std::optional<std::string_view> text,
                                              std::optional<std::string_view> base,
                                              const Parts& parts) {
  std::variant<std::string_view, Init> input = init_from(parts);
  if (text) input = *text;
  const auto pattern =
      ada::parse_url_pattern<Expressions>(std::move(input), base ? &*base : nullptr);
  if (!pattern) return std::nullopt;
  return std::vector{describe(pattern->protocol_component), describe(pattern->username_component),
                     describe(pattern->password_component), describe(pattern->hostname_component),
                     describe(pattern->port_component),     describe(pattern->pathname_component),
                     describe(pattern->search_component),   describe(pattern->hash_component)};
}

std::optional<std::vector<std::string>> canonicalize(const Parts& parts) {
  const auto init =
      Init::process(init_from(parts), Init::process_type::url, "", "", "", "", "", "", "", "");
  if (!init) return std::nullopt;
  std::vector<std::string> values;
  for (const auto member : std::span(kInitParts).first(kInitParts.size() - 1)) {
    values.push_back(((*init).*member).value_or(""));
  }
  return values;
}

constexpr Export kExports[] = {
    function<compile>("compile"),
    function<canonicalize>("canonicalize"),
};

}  // namespace

extern constexpr Binding url_pattern_binding{kExports};

}  // namespace devir
