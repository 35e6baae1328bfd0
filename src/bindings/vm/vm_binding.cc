// Compiles a program's own texts, and runs them in the main context or in others.

#include "bindings/vm/context.h"
#include "bindings/vm/interruption.h"
#include "modules/host_hooks.h"
#include "modules/module_record.h"

namespace devir {
namespace {

using Compiler = v8::ScriptCompiler;
using Text = v8::Local<v8::String>;
using modules::ModuleRecord;
using vm::Context;

const LibraryExport kShowPosition{.module = "internal/vm/error_position", .name = "showPosition"};

/// Runs `step`, and has lib/ put the line that threw on top of the error's stack.
auto showing_position(v8::Isolate* isolate, auto step) {
  v8::TryCatch catcher(isolate);
  auto result = attempt(step());
  if (!catcher.HasCaught()) return result;
  if (!catcher.HasTerminated()) {
    const v8::TryCatch ignored(isolate);
    std::ignore = call(isolate, kShowPosition, catcher.Exception(),
                       source_position(isolate, catcher.Message()));
  }
  catcher.ReThrow();
  return result;
}

/// A text with all that V8 needs to compile it, from `[code, filename, line, column, id, cache]`.
class Source {
 public:
  static Result<std::unique_ptr<Source>> read(v8::Isolate* isolate, v8::Local<v8::Array> parts,
                                              bool is_module = false) {
    uint32_t index = 0;
    auto next = [&]<class T>(std::type_identity<T>) -> Result<T> {
      return from_js<T>(isolate,
                        DEVIR_TRY(attempt(parts->Get(isolate->GetCurrentContext(), index++))));
    };
    const Text code = DEVIR_TRY(next(std::type_identity<Text>()));
    const Text filename = DEVIR_TRY(next(std::type_identity<Text>()));
    const int line = DEVIR_TRY(next(std::type_identity<int>()));
    const int column = DEVIR_TRY(next(std::type_identity<int>()));
    const auto id = DEVIR_TRY(next(std::type_identity<v8::Local<v8::Value>>()));
    auto cache = DEVIR_TRY(next(std::type_identity<std::optional<Bytes>>()));

    v8::Local<v8::Data> options;
    if (id->IsSymbol()) options = modules::host_options(isolate, id.As<v8::Symbol>());
    const v8::ScriptOrigin origin(filename, line, column, true, -1, {}, false, false, is_module,
                                  options);
    return std::make_unique<Source>(code, origin, std::move(cache));
  }

  Source(Text code, const v8::ScriptOrigin& origin, std::optional<Bytes> cache)
      : cache_(std::move(cache)),
        source_(code, origin,
                cache_ ? new Compiler::CachedData(cache_->data(), static_cast<int>(cache_->size()))
                       : nullptr) {}

  [[nodiscard]] Compiler::Source* get() { return &source_; }
  [[nodiscard]] Compiler::CompileOptions options() const {
    return cache_ ? Compiler::kConsumeCodeCache : Compiler::kNoCompileOptions;
  }
  [[nodiscard]] bool is_cache_rejected() const {
    return cache_ && source_.GetCachedData()->rejected;
  }

 private:
  std::optional<Bytes> cache_;
  Compiler::Source source_;
};

Result<Bytes> take_cache(Compiler::CachedData* made) {
  const std::unique_ptr<Compiler::CachedData> cache(made);
  if (!cache) return Bytes();
  return Bytes::copy({cache->data, static_cast<size_t>(cache->length)});
}

class Script final : public Wrapper {
 public:
  static const WrapperClass kClass;

  Script(v8::Isolate* isolate, v8::Local<v8::UnboundScript> script, bool is_cache_rejected)
      : script_(isolate, script), is_cache_rejected_(is_cache_rejected) {}

  void Trace(cppgc::Visitor* visitor) const override {
    Wrapper::Trace(visitor);
    visitor->Trace(script_);
  }

  JsResult run(Instance& instance, std::optional<Context*> context, bool shows_position) const {
    v8::Isolate* isolate = instance.isolate();
    auto step = [&] {
      const v8::Local<v8::Context> target = Context::or_main(instance, context);
      const v8::Context::Scope entered(target);
      return script_.Get(isolate)->BindToCurrentContext()->Run(target);
    };
    const auto value =
        DEVIR_TRY(shows_position ? showing_position(isolate, step) : attempt(step()));
    if (context) (*context)->run_jobs(isolate);
    return value;
  }

  Result<Bytes> create_cache(v8::Isolate* isolate) const {
    return take_cache(Compiler::CreateCodeCache(script_.Get(isolate)));
  }

  v8::Local<v8::Value> source_map_url(v8::Isolate* isolate) const {
    return script_.Get(isolate)->GetSourceMappingURL();
  }

  [[nodiscard]] bool is_cache_rejected() const { return is_cache_rejected_; }

 private:
  v8::TracedReference<v8::UnboundScript> script_;
  bool is_cache_rejected_;
};

constexpr Export kMethods[] = {
    method<&Script::run>("run"),
    method<&Script::create_cache>("createCache"),
    method<&Script::source_map_url>("sourceMapUrl"),
    method<&Script::is_cache_rejected>("isCacheRejected"),
};

const WrapperClass Script::kClass{.name = "Script", .methods = kMethods};

Result<Script*> compile_script(v8::Isolate* isolate, v8::Local<v8::Array> parts) {
  const auto source = DEVIR_TRY(Source::read(isolate, parts));
  const auto script = DEVIR_TRY(showing_position(isolate, [&] {
    return Compiler::CompileUnboundScript(isolate, source->get(), source->options());
  }));
  return make_wrapper<Script>(isolate, isolate, script, source->is_cache_rejected());
}

/// Returns the function, whether its cache was rejected, and the URL of its source map.
Result<std::tuple<v8::Local<v8::Function>, bool, v8::Local<v8::Value>>> compile_function(
    Instance& instance, v8::Local<v8::Array> parts, std::optional<Context*> context,
    std::vector<Text> parameters, std::vector<v8::Local<v8::Object>> extensions) {
  const auto source = DEVIR_TRY(Source::read(instance.isolate(), parts));
  const auto function = DEVIR_TRY(showing_position(instance.isolate(), [&] {
    const v8::Local<v8::Context> target = Context::or_main(instance, context);
    const v8::Context::Scope entered(target);
    return Compiler::CompileFunction(target, source->get(), parameters.size(), parameters.data(),
                                     extensions.size(), extensions.data(), source->options());
  }));
  v8::Local<v8::Value> url = function->GetScriptOrigin().SourceMapUrl();
  if (url.IsEmpty()) url = v8::Undefined(instance.isolate());
  return std::tuple(function, source->is_cache_rejected(), url);
}

Result<Bytes> create_function_cache(v8::Local<v8::Function> function) {
  return take_cache(Compiler::CreateCodeCacheForFunction(function));
}

Result<ModuleRecord*> compile_module(Instance& instance, v8::Local<v8::Array> parts,
                                     std::optional<Context*> context) {
  v8::Isolate* isolate = instance.isolate();
  const v8::Local<v8::Context> target = Context::or_main(instance, context);
  const auto source = DEVIR_TRY(Source::read(isolate, parts, /*is_module=*/true));
  const auto module = DEVIR_TRY(showing_position(isolate, [&] {
    const v8::Context::Scope entered(target);
    return Compiler::CompileModule(isolate, source->get(), source->options());
  }));
  if (source->is_cache_rejected()) {
    return error("ERR_VM_MODULE_CACHED_DATA_REJECTED", "cachedData buffer was rejected");
  }
  return ModuleRecord::create(isolate, module, target);
}

Result<ModuleRecord*> create_synthetic_module(Instance& instance, Text identifier,
                                              const std::vector<Text>& names,
                                              std::optional<Context*> context) {
  return ModuleRecord::create_synthetic(instance.isolate(), identifier, names,
                                        Context::or_main(instance, context));
}

Result<Bytes> create_module_cache(v8::Isolate* isolate, ModuleRecord* record) {
  const v8::Local<v8::Module> module = record->module(isolate);
  if (!module->IsSourceTextModule() || module->GetStatus() >= v8::Module::kEvaluating) {
    return error("ERR_VM_MODULE_CANNOT_CREATE_CACHED_DATA",
                 "Cached data cannot be created for a module which has been evaluated");
  }
  return take_cache(Compiler::CreateCodeCache(module->GetUnboundModuleScript()));
}

JsResult measure_memory(Instance& instance, bool is_detailed, bool is_eager) {
  const auto resolver = DEVIR_TRY(attempt(v8::Promise::Resolver::New(instance.context())));
  const auto mode =
      is_detailed ? v8::MeasureMemoryMode::kDetailed : v8::MeasureMemoryMode::kSummary;
  instance.isolate()->MeasureMemory(
      v8::MeasureMemoryDelegate::Default(instance.isolate(), instance.context(), resolver, mode),
      is_eager ? v8::MeasureMemoryExecution::kEager : v8::MeasureMemoryExecution::kDefault);
  return resolver->GetPromise();
}

constexpr Export kExports[] = {
    function<Context::create>("createContext"),
    function<compile_script>("compileScript"),
    function<compile_function>("compileFunction"),
    function<create_function_cache>("createFunctionCache"),
    function<compile_module>("compileModule"),
    function<create_synthetic_module>("createSyntheticModule"),
    function<create_module_cache>("createModuleCache"),
    function<vm::run_interruptibly>("runInterruptibly"),
    function<measure_memory>("measureMemory"),
};

}  // namespace

extern constexpr Binding vm_binding{kExports};

}  // namespace devir
