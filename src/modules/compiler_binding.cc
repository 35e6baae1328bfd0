// Turns the sources of a program's modules into functions and module records.

#include "modules/code_cache.h"
#include "modules/compile.h"
#include "modules/host_hooks.h"
#include "modules/module_record.h"
#include "runtime/guarded.h"

namespace devir {
namespace {

using namespace modules;
using Text = v8::Local<v8::String>;

Result<ModuleRecord*> create_module(Instance& instance, Text source, Text url) {
  const auto module = DEVIR_TRY(compile_module(instance, source, url));
  return ModuleRecord::create(instance.isolate(), module, instance.context());
}

Result<ModuleRecord*> create_synthetic_module(Instance& instance, Text url,
                                              const std::vector<Text>& names) {
  return ModuleRecord::create_synthetic(instance.isolate(), url, names, instance.context());
}

JsResult run_script(Instance& instance, Text text, Text name) {
  v8::ScriptCompiler::Source source(text, v8::ScriptOrigin(name));
  const auto script = DEVIR_TRY(keeping_error_position(instance.isolate(), [&] {
    return v8::ScriptCompiler::Compile(instance.context(), &source);
  }));
  return attempt(script->Run(instance.context()));
}

void enable_code_cache(Instance& instance, const WritablePath& directory) {
  instance.state<CodeCache>().enable(directory.str());
}

void save_code_cache(Instance& instance) {
  instance.state<CodeCache>().save(instance.isolate());
}

constexpr Export kExports[] = {
    function<install_host_hooks>("installHostHooks"),
    function<compile_common_js>("compileCommonJs"),
    function<create_module>("createModule"),
    function<create_synthetic_module>("createSyntheticModule"),
    function<run_script>("runScript"),
    function<enable_code_cache>("enableCodeCache"),
    function<save_code_cache>("saveCodeCache"),
};

}  // namespace

extern constexpr Binding compiler_binding{kExports};

}  // namespace devir
