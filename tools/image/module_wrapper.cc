#include "module_wrapper.h"

#include <cstdio>
#include <cstdlib>

#include "engine/convert.h"

namespace devir {
namespace {

v8::Isolate* new_isolate() {
  v8::Isolate::CreateParams params;
  params.array_buffer_allocator_shared.reset(v8::ArrayBuffer::Allocator::NewDefaultAllocator());
  return v8::Isolate::New(params);
}

Result<std::string> call_wrapper(v8::Isolate* isolate, std::string_view id,
                                 std::string_view source) {
  const auto wrap = DEVIR_TRY(evaluate(isolate, "wrapModule")).As<v8::Function>();
  std::array<v8::Local<v8::Value>, 2> arguments;
  DEVIR_TRY(all_to_js(isolate, arguments.data(), id, source));
  const auto body = DEVIR_TRY(attempt(wrap->Call(
      isolate->GetCurrentContext(), v8::Undefined(isolate), arguments.size(), arguments.data())));
  return from_js<std::string>(isolate, body);
}

}  // namespace

void fail_build(const v8::TryCatch& catcher, std::string_view task) {
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  const v8::Local<v8::Context> context = isolate->GetCurrentContext();
  std::fprintf(stderr, "error in %.*s\n", static_cast<int>(task.size()), task.data());
  if (const auto message = catcher.Message(); !message.IsEmpty()) {
    const v8::String::Utf8Value file(isolate, message->GetScriptResourceName());
    const v8::String::Utf8Value text(isolate,
                                     catcher.StackTrace(context).FromMaybe(catcher.Exception()));
    std::fprintf(stderr, "%s:%d\n%s\n", *file, message->GetLineNumber(context).FromMaybe(0), *text);
  }
  std::_Exit(EXIT_FAILURE);
}

Result<v8::Local<v8::Value>> evaluate(v8::Isolate* isolate, std::string_view script) {
  const v8::Local<v8::Context> context = isolate->GetCurrentContext();
  const auto text = DEVIR_TRY(string_from_utf8(isolate, script));
  return attempt(DEVIR_TRY(attempt(v8::Script::Compile(context, text)))->Run(context));
}

ModuleWrapper::ModuleWrapper(std::string_view script) : isolate_(new_isolate()) {
  const v8::Isolate::Scope current(isolate_);
  const v8::HandleScope handles(isolate_);
  context_.Reset(isolate_, v8::Context::New(isolate_));
  const v8::Context::Scope entered(context_.Get(isolate_));
  const v8::TryCatch catcher(isolate_);
  if (!evaluate(isolate_, script)) fail_build(catcher, "wrap_module.js");
}

ModuleWrapper::~ModuleWrapper() {
  context_.Reset();
  isolate_->Dispose();
}

std::string ModuleWrapper::wrap(std::string_view id, std::string_view source) {
  const v8::Isolate::Scope current(isolate_);
  const v8::HandleScope handles(isolate_);
  const v8::Context::Scope entered(context_.Get(isolate_));
  const v8::TryCatch catcher(isolate_);
  Result<std::string> body = call_wrapper(isolate_, id, source);
  if (!body) fail_build(catcher, id);
  return *std::move(body);
}

}  // namespace devir
