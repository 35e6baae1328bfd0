#include "modules/compile.h"

#include "engine/source_position.h"
#include "modules/code_cache.h"

namespace devir::modules {
namespace {

using Compiler = v8::ScriptCompiler;

const LibraryExport kOnSourceError{.module = "internal/modules/source_errors",
                                   .name = "onSourceError"};

/// One compilation, with the code cache's part in it.
class Compilation {
 public:
  Compilation(Instance& instance, v8::Local<v8::String> text, const v8::ScriptOrigin& origin,
              CodeCache::Kind kind)
      : isolate_(instance.isolate()),
        cache_(instance.state<CodeCache>()),
        kind_(kind),
        lookup_(cache_.look_up(isolate_, text, kind)),
        source_(text, origin, cached_data()) {}

  [[nodiscard]] Compiler::Source* source() { return &source_; }
  [[nodiscard]] Compiler::CompileOptions options() const {
    return lookup_.code ? Compiler::kConsumeCodeCache : Compiler::kNoCompileOptions;
  }

  void finish(v8::Local<v8::Data> code) {
    if (!lookup_.key || (lookup_.code && !source_.GetCachedData()->rejected)) return;
    cache_.note_missing(isolate_, *lookup_.key, kind_, code);
  }

 private:
  /// The source takes it over.
  [[nodiscard]] Compiler::CachedData* cached_data() const {
    if (!lookup_.code) return nullptr;
    return new Compiler::CachedData(lookup_.code->data(), static_cast<int>(lookup_.code->size()));
  }

  v8::Isolate* isolate_;
  CodeCache& cache_;
  CodeCache::Kind kind_;
  CodeCache::Lookup lookup_;
  Compiler::Source source_;
};

}  // namespace

Result<v8::Local<v8::Function>> compile_common_js(Instance& instance, v8::Local<v8::String> source,
                                                  v8::Local<v8::String> filename) {
  v8::Isolate* isolate = instance.isolate();
  std::array parameters = {intern(isolate, "exports"), intern(isolate, "require"),
                           intern(isolate, "module"), intern(isolate, "__filename"),
                           intern(isolate, "__dirname")};
  Compilation job(instance, source, v8::ScriptOrigin(filename), CodeCache::Kind::kCommonJs);
  const auto function = DEVIR_TRY(keeping_error_position(isolate, [&] {
    return Compiler::CompileFunction(instance.context(), job.source(), parameters.size(),
                                     parameters.data(), 0, nullptr, job.options());
  }));
  job.finish(function);
  return function;
}

Result<v8::Local<v8::Module>> compile_module(Instance& instance, v8::Local<v8::String> source,
                                             v8::Local<v8::String> url) {
  v8::Isolate* isolate = instance.isolate();
  const v8::ScriptOrigin origin(url, 0, 0, false, -1, {}, false, false, /*is_module=*/true);
  Compilation job(instance, source, origin, CodeCache::Kind::kModule);
  const auto module = DEVIR_TRY(keeping_error_position(
      isolate, [&] { return Compiler::CompileModule(isolate, job.source(), job.options()); }));
  job.finish(module->GetUnboundModuleScript());
  return module;
}

void rethrow_with_position(v8::Isolate* isolate, v8::TryCatch& catcher) {
  if (!catcher.HasTerminated()) {
    const v8::TryCatch ignored(isolate);
    std::ignore = call(isolate, kOnSourceError, catcher.Exception(),
                       source_position(isolate, catcher.Message()));
  }
  catcher.ReThrow();
}

}  // namespace devir::modules
