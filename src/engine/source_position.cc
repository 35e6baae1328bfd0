#include "engine/source_position.h"

namespace devir {

std::optional<SourcePosition> source_position(v8::Isolate* isolate,
                                              v8::Local<v8::Message> message) {
  if (message.IsEmpty()) return std::nullopt;
  const v8::Local<v8::Context> context = isolate->GetCurrentContext();
  const int line = message->GetLineNumber(context).FromMaybe(0);
  v8::Local<v8::String> source_line;
  if (line <= 0 || !message->GetSourceLine(context).ToLocal(&source_line)) return std::nullopt;

  // On a script's first line V8 counts the script's own offset in.
  const v8::ScriptOrigin origin = message->GetScriptOrigin();
  const int offset = line - origin.LineOffset() == 1 ? origin.ColumnOffset() : 0;
  return SourcePosition{.file = message->GetScriptResourceName(),
                        .source_line = source_line,
                        .line = line,
                        .start_column = message->GetStartColumn() - offset,
                        .end_column = message->GetEndColumn() - offset};
}

}  // namespace devir
