#include "bindings/diagnostics/sites.h"

#include <algorithm>
#include <array>

namespace devir::diagnostics {
namespace {

/// Past this many, as in a program that evaluates new code without end, sites stay unknown.
constexpr size_t kMostSites = 100'000;

constexpr std::string_view kLibraryPrefix = "node:";

/// The frames of these modules say nothing of what the program called.
constexpr std::array<std::string_view, 5> kGoBetweens = {
    "node:internal/util/promisify",
    "node:internal/diagnostics/",
    "node:internal/loop/tasks",
    "node:internal/loop/watch_tasks",
    "node:internal/async_hooks/promise_hooks",
};

std::string text_of(v8::Isolate* isolate, v8::Local<v8::String> value) {
  if (value.IsEmpty()) return {};
  const v8::String::Utf8Value text(isolate, value);
  return {*text, text.length()};
}

/// "fs.readFile" for the function readFile of node:internal/fs/whole_file.
std::string api_name(v8::Isolate* isolate, v8::Local<v8::StackFrame> frame) {
  const std::string script = text_of(isolate, frame->GetScriptName());
  std::string_view area = std::string_view(script).substr(kLibraryPrefix.size());
  if (area.starts_with("internal/")) area.remove_prefix(area.find('/') + 1);
  area = area.substr(0, area.find('/'));

  std::string function = text_of(isolate, frame->GetFunctionName());
  if (function.empty()) return std::string(area);
  if (area == "loop" || area == function) return function;
  return std::string(area) + "." + function;
}

}  // namespace

std::string Site::position() const {
  if (line == 0) return {};
  return file + ":" + std::to_string(line) + ":" + std::to_string(column);
}

Sites::Author Sites::author_of(v8::Isolate* isolate, v8::Local<v8::StackFrame> frame) {
  if (authors_.size() > kMostSites) authors_.clear();
  const auto [entry, is_new] = authors_.try_emplace(frame->GetScriptId(), Author::kProgram);
  if (!is_new) return entry->second;
  const std::string name = text_of(isolate, frame->GetScriptName());
  auto contains_script = [&](std::string_view module) { return name.starts_with(module); };
  if (name.starts_with(kLibraryPrefix)) entry->second = Author::kLibrary;
  if (std::ranges::any_of(kGoBetweens, contains_script)) {
    entry->second = Author::kGoBetween;
  }
  return entry->second;
}

SiteId Sites::intern(v8::Isolate* isolate, v8::Local<v8::StackFrame> caller,
                     v8::Local<v8::StackFrame> callee) {
  const std::tuple key(caller->GetScriptId(), caller->GetSourcePosition(),
                       callee.IsEmpty() ? 0 : callee->GetScriptId());
  if (const auto found = ids_.find(key); found != ids_.end()) return found->second;
  if (sites_.size() >= kMostSites) return 0;

  Site site{
      .file = text_of(isolate, caller->GetScriptName()),
      .line = caller->GetLineNumber(),
      .column = caller->GetColumn(),
      .function = text_of(isolate, caller->GetFunctionName()),
      .api = callee.IsEmpty() ? "" : api_name(isolate, callee),
  };
  const std::scoped_lock lock(mutex_);
  sites_.push_back(std::move(site));
  return ids_[key] = static_cast<SiteId>(sites_.size() - 1);
}

Sites::Capture Sites::capture(v8::Isolate* isolate) {
  const v8::HandleScope handles(isolate);
  // Each frame costs, and the one that is wanted is mostly near the top.
  for (const int depth : {8, 48}) {
    const v8::Local<v8::StackTrace> stack = v8::StackTrace::CurrentStackTrace(isolate, depth);
    v8::Local<v8::StackFrame> callee;
    int distance = 0;
    for (int index = 0; index < stack->GetFrameCount(); ++index) {
      const v8::Local<v8::StackFrame> frame = stack->GetFrame(isolate, index);
      const Author author = author_of(isolate, frame);
      if (author == Author::kProgram) {
        return {.site = intern(isolate, frame, callee), .distance = distance};
      }
      if (author == Author::kLibrary) {
        callee = frame;
        ++distance;
      }
    }
    if (stack->GetFrameCount() < depth) break;
  }
  return {};
}

std::deque<Site> Sites::snapshot() const {
  const std::scoped_lock lock(mutex_);
  return sites_;
}

Stack current_stack(v8::Isolate* isolate) {
  constexpr int kFramesRead = 64;
  constexpr int kFramesShown = 10;
  const v8::HandleScope handles(isolate);
  const v8::Local<v8::StackTrace> frames = v8::StackTrace::CurrentStackTrace(isolate, kFramesRead);

  Stack stack;
  int shown = 0;
  for (int index = 0; index < frames->GetFrameCount(); ++index) {
    const v8::Local<v8::StackFrame> frame = frames->GetFrame(isolate, index);
    const Site site{
        .file = text_of(isolate, frame->GetScriptName()),
        .line = frame->GetLineNumber(),
        .column = frame->GetColumn(),
        .function = text_of(isolate, frame->GetFunctionName()),
    };
    if (site.file.starts_with(kLibraryPrefix)) {
      if (!stack.has_program_frame && site.file.starts_with("node:internal/modules/")) {
        stack.is_loading_module = true;
      }
      continue;
    }
    stack.has_program_frame = true;
    if (shown++ == kFramesShown) break;
    stack.text += site.function.empty()
                      ? "    at " + site.position() + "\n"
                      : "    at " + site.function + " (" + site.position() + ")\n";
  }
  return stack;
}

}  // namespace devir::diagnostics
