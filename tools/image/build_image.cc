// Usage: build_image OUTPUT WRAP_MODULE_JS ID=FILE...
// Writes the image: every module's source, the snapshot, and a code cache for what is not in it.

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>

#include "engine/binding.h"
#include "engine/call.h"
#include "engine/owned_isolate.h"
#include "module_wrapper.h"
#include "support/check.h"

namespace devir {

extern const Binding library_binding;

namespace {

using Texts = std::map<std::string, std::string>;

struct Snapshot {
  std::string blob;
  std::vector<std::string> module_ids;
};

std::string read_file(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  check(file.is_open(), "the build's inputs can be read");
  return (std::ostringstream() << file.rdbuf()).str();
}

Texts wrap_modules(const std::string& wrapper_file, std::span<char*> assignments) {
  ModuleWrapper wrapper(read_file(wrapper_file));
  Texts sources;
  for (const std::string assignment : assignments) {
    const size_t equals = assignment.find('=');
    const std::string id = assignment.substr(0, equals);
    sources[id] = wrapper.wrap(id, read_file(assignment.substr(equals + 1)));
  }
  return sources;
}

Image make_image(const Texts& sources, const Texts& caches, std::string_view snapshot) {
  std::vector<LibraryModule> modules;
  for (const auto& [id, source] : sources) {
    const auto cache = caches.find(id);
    const ByteView code = cache == caches.end() ? ByteView() : as_bytes(cache->second);
    modules.push_back({.id = id, .source = source, .code_cache = code});
  }
  return {std::move(modules), as_bytes(snapshot)};
}

/// Starts lib/'s loader, has it run what belongs in the snapshot, and returns those modules' ids.
Result<std::vector<std::string>> bootstrap(v8::Isolate* isolate, const Realm& realm) {
  const v8::Local<v8::Context> context = realm.context();
  const Image& image = realm.image();

  // The loader cannot load itself, so its one import is handed to it.
  const auto binding = DEVIR_TRY(attempt(instantiate(isolate, library_binding)));
  const auto constantly = DEVIR_TRY(evaluate(isolate, "(value) => () => value")).As<v8::Function>();
  const auto import = DEVIR_TRY(call(isolate, constantly, binding));
  const auto body = DEVIR_TRY(attempt(
      image.compile(isolate, *image.find("internal/library"), v8::ScriptCompiler::kEagerCompile)));
  const auto exports = DEVIR_TRY(call(isolate, body, import)).As<v8::Object>();

  const auto load = DEVIR_TRY(attempt(exports->Get(context, intern(isolate, "load"))));
  context->SetEmbedderData(Realm::kLoaderSlot, load);
  const auto preload = DEVIR_TRY(attempt(exports->Get(context, intern(isolate, "preload"))));
  const auto ids = DEVIR_TRY(call(isolate, preload.As<v8::Function>(), exports));
  return from_js<std::vector<std::string>>(isolate, ids);
}

Snapshot take_snapshot(const Image& image) {
  v8::Isolate::CreateParams params;
  params.external_references = image.external_references();
  params.array_buffer_allocator_shared.reset(v8::ArrayBuffer::Allocator::NewDefaultAllocator());
  v8::SnapshotCreator creator(params);
  v8::Isolate* isolate = creator.GetIsolate();

  Snapshot snapshot;
  {
    const v8::HandleScope handles(isolate);
    const v8::Local<v8::Context> context = v8::Context::New(isolate);
    const v8::Context::Scope entered(context);
    const Realm realm(isolate, context, image);
    const v8::TryCatch catcher(isolate);
    Result<std::vector<std::string>> ids = bootstrap(isolate, realm);
    if (!ids) fail_build(catcher, "the snapshot");
    snapshot.module_ids = *std::move(ids);
    // The default is what node:vm starts from.
    creator.SetDefaultContext(v8::Context::New(isolate));
    creator.AddContext(context);
  }

  const v8::StartupData blob = creator.CreateBlob(v8::SnapshotCreator::FunctionCodeHandling::kKeep);
  const std::unique_ptr<const char[]> owner(blob.data);
  check(blob.data != nullptr && blob.CanBeRehashed(), "each process can have its own hash seed");
  snapshot.blob.assign(blob.data, blob.raw_size);
  return snapshot;
}

/// V8 accepts a code cache only in an isolate from the snapshot that it was made with.
Texts make_code_caches(Engine& engine, const Image& image, std::span<const std::string> skipped) {
  const std::shared_ptr<v8::ArrayBuffer::Allocator> allocator(
      v8::ArrayBuffer::Allocator::NewDefaultAllocator());
  const OwnedIsolate owner(engine, image, nullptr, {}, allocator);
  v8::Isolate* isolate = owner.get();
  const v8::Isolate::Scope current(isolate);
  const v8::HandleScope handles(isolate);
  const v8::Context::Scope entered(v8::Context::New(isolate));
  const v8::TryCatch catcher(isolate);

  Texts caches;
  for (const LibraryModule& module : image.modules()) {
    if (std::ranges::contains(skipped, module.id)) continue;
    const auto body = attempt(image.compile(isolate, module, v8::ScriptCompiler::kEagerCompile));
    if (!body) fail_build(catcher, module.id);
    const std::unique_ptr<v8::ScriptCompiler::CachedData> cache(
        v8::ScriptCompiler::CreateCodeCacheForFunction(*body));
    caches[std::string(module.id)] = as_text({cache->data, static_cast<size_t>(cache->length)});
  }
  return caches;
}

bool build_image(std::span<char*> arguments) {
  const std::unique_ptr<Engine> engine = *Engine::start({});
  const Texts sources = wrap_modules(arguments[2], arguments.subspan(3));
  const Snapshot snapshot = take_snapshot(make_image(sources, {}, {}));
  const Texts caches =
      make_code_caches(*engine, make_image(sources, {}, snapshot.blob), snapshot.module_ids);

  std::ofstream output(arguments[1], std::ios::binary);
  output << make_image(sources, caches, snapshot.blob).serialize();
  return output.flush().good();
}

}  // namespace
}  // namespace devir

int main(int argc, char** argv) {
  devir::check(argc > 3, "the build names an output, a wrapper and modules");
  return devir::build_image({argv, static_cast<size_t>(argc)}) ? EXIT_SUCCESS : EXIT_FAILURE;
}
