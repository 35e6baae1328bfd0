// What lib/'s own module loader needs.

#include <algorithm>

#include "engine/function.h"
#include "engine/image.h"
#include "engine/lazy_property.h"
#include "engine/realm.h"

namespace devir {
namespace {

Result<v8::Local<v8::Function>> compile(v8::Isolate* isolate, std::string_view id, bool eagerly) {
  const Image& image = Realm::of(isolate).image();
  const LibraryModule* module = image.find(id);
  if (module == nullptr) {
    return error("ERR_UNKNOWN_BUILTIN_MODULE", std::string("No such built-in module: ").append(id));
  }
  using Compiler = v8::ScriptCompiler;
  return attempt(image.compile(isolate, *module,
                               eagerly ? Compiler::kEagerCompile : Compiler::kNoCompileOptions));
}

Result<v8::Local<v8::Object>> load_binding(v8::Isolate* isolate, std::string_view name) {
  const auto bindings = all_bindings();
  const auto found = std::ranges::find(bindings, name, &NamedBinding::name);
  if (found == bindings.end()) {
    return error("ERR_UNKNOWN_BUILTIN_MODULE", std::string("No such binding: ").append(name));
  }
  return attempt(instantiate(isolate, *found->binding));
}

std::vector<std::string_view> module_ids(v8::Isolate* isolate) {
  std::vector<std::string_view> ids;
  for (const LibraryModule& module : Realm::of(isolate).image().modules()) ids.push_back(module.id);
  return ids;
}

v8::Local<v8::Object> engine_extras(v8::Isolate* isolate) {
  return Realm::of(isolate).context()->GetExtrasBindingObject();
}

constexpr Export kExports[] = {
    function<compile>("compile"),
    function<load_binding>("loadBinding"),
    function<module_ids>("moduleIds"),
    function<engine_extras>("engineExtras"),
    function<define_lazy_property>("defineLazyProperty"),
};

}  // namespace

extern constexpr Binding library_binding{kExports};

}  // namespace devir
