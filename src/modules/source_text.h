#pragma once

#include "engine/strings.h"

namespace devir::modules {

/// The text of a source file or a package.json, without a byte order mark.
inline Result<v8::Local<v8::String>> source_text(v8::Isolate* isolate, ByteView content) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::string_view text = as_text(content);
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  return string_from_utf8(isolate, text);
}

}  // namespace devir::modules
