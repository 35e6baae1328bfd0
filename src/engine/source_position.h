#pragma once

#include <v8.h>

#include <optional>

#include "support/field.h"

namespace devir {

/// The piece of source that an error points at.
struct SourcePosition {
  v8::Local<v8::Value> file;
  v8::Local<v8::String> source_line;
  int line;
  int start_column;  ///< From zero.
  int end_column;

  static constexpr std::tuple kFields{
      Field{"file", &SourcePosition::file},
      Field{"sourceLine", &SourcePosition::source_line},
      Field{"line", &SourcePosition::line},
      Field{"startColumn", &SourcePosition::start_column},
      Field{"endColumn", &SourcePosition::end_column},
  };
};

/// Nothing if `message` is empty or has no source.
std::optional<SourcePosition> source_position(v8::Isolate* isolate, v8::Local<v8::Message> message);

}  // namespace devir
