// Parses a query string into an object, for `querystring.parse`.

#include <ada.h>

#include <algorithm>
#include <array>
#include <memory_resource>
#include <unordered_map>

#include "engine/function.h"

namespace devir {
namespace {

using Value = v8::Local<v8::Value>;
using Decoder = std::optional<v8::Local<v8::Function>>;

/// Gathers the fields in order. The values of a key that comes again become an array.
class Fields {
 public:
  explicit Fields(v8::Isolate* isolate) : isolate_(isolate), names_(isolate), values_(isolate) {
    names_.reserve(kUsualCount);
    values_.reserve(kUsualCount);
  }

  /// `name` is internalised, so equal names are the same object.
  void add(v8::Local<v8::String> name, Value value) {
    const auto [first, last] = positions_.equal_range(name->GetIdentityHash());
    const auto found =
        std::find_if(first, last, [&](const auto& entry) { return names_[entry.second] == name; });
    if (found == last) {
      positions_.emplace(name->GetIdentityHash(), names_.size());
      names_.push_back(name);
      values_.push_back(value);
      return;
    }
    const auto [list, is_new] = repeated_.try_emplace(found->second, isolate_);
    if (is_new) list->second.push_back(values_[found->second]);
    list->second.push_back(value);
  }

  Value to_object() {
    for (auto& [position, list] : repeated_)
      values_[position] = v8::Array::New(isolate_, list.data(), list.size());
    return v8::Object::New(isolate_, v8::Null(isolate_), names_.data(), values_.data(),
                           names_.size());
  }

 private:
  static constexpr size_t kUsualCount = 16;

  v8::Isolate* isolate_;
  v8::LocalVector<v8::Name> names_;
  v8::LocalVector<v8::Value> values_;
  std::array<std::byte, 2048> space_;  // NOLINT(*-member-init): the arena writes before it reads.
  std::pmr::monotonic_buffer_resource arena_{space_.data(), space_.size()};
  std::pmr::unordered_multimap<int, size_t> positions_{kUsualCount, &arena_};
  std::pmr::unordered_map<size_t, v8::LocalVector<v8::Value>> repeated_{&arena_};
};

Result<v8::Local<v8::String>> make_string(v8::Isolate* isolate, std::string_view text,
                                          v8::NewStringType type) {
  v8::Local<v8::String> string;
  if (!std::in_range<int>(text.size()) ||
      !v8::String::NewFromUtf8(isolate, text.data(), type, static_cast<int>(text.size()))
           .ToLocal(&string)) {
    return string_too_long();
  }
  return string;
}

Result<v8::Local<v8::String>> decode(v8::Isolate* isolate, std::string_view text,
                                     v8::NewStringType type) {
  if (std::ranges::none_of(text, [](char each) { return each == '%' || each == '+'; })) {
    return make_string(isolate, text, type);
  }
  std::string spaced(text);
  std::ranges::replace(spaced, '+', ' ');
  return make_string(isolate, ada::unicode::percent_decode(spaced, spaced.find('%')), type);
}

Result<Value> call_decoder(v8::Isolate* isolate, v8::Local<v8::Function> decoder,
                           std::string_view text) {
  Value argument = DEVIR_TRY(string_from_utf8(isolate, text));
  return attempt(decoder->Call(isolate->GetCurrentContext(), v8::Undefined(isolate), 1, &argument));
}

Result<v8::Local<v8::String>> to_name(v8::Isolate* isolate, std::string_view text,
                                      const Decoder& decoder) {
  constexpr auto kType = v8::NewStringType::kInternalized;
  if (!decoder) return decode(isolate, text, kType);
  const Value decoded = DEVIR_TRY(call_decoder(isolate, *decoder, text));
  return DEVIR_TRY(attempt(decoded->ToString(isolate->GetCurrentContext())))
      ->InternalizeString(isolate);
}

Result<Value> to_value(v8::Isolate* isolate, std::string_view text, const Decoder& decoder) {
  if (decoder) return call_decoder(isolate, *decoder, text);
  return Value(DEVIR_TRY(decode(isolate, text, v8::NewStringType::kNormal)));
}

/// Takes from `text` what comes before `separator`, and drops that too.
std::string_view take_until(std::string_view& text, std::string_view separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), taken.size() + separator.size()));
  return taken;
}

Result<Value> parse(v8::Isolate* isolate, std::string_view text, std::string_view separator,
                    std::string_view equals, double max_keys, const Decoder& decoder) {
  Fields fields(isolate);
  for (size_t count = 0; !text.empty() && static_cast<double>(count) < max_keys; ++count) {
    std::string_view field =
        separator.empty() ? std::exchange(text, "") : take_until(text, separator);
    if (field.empty()) continue;
    const auto name = DEVIR_TRY(to_name(isolate, take_until(field, equals), decoder));
    fields.add(name, DEVIR_TRY(to_value(isolate, field, decoder)));
  }
  return fields.to_object();
}

constexpr Export kExports[] = {
    function<parse>("parse"),
};

}  // namespace

extern constexpr Binding query_string_binding{kExports};

}  // namespace devir
