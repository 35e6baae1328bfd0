#include "modules/code_cache.h"

namespace devir::modules {
namespace {

/// A shorter source compiles as fast as its entry can be read.
constexpr int kShortestSource = 1024;

/// Noted code stays in memory until it is saved, which must not grow with a program that keeps
/// loading new sources.
constexpr size_t kMostMissing = 10'000;

}  // namespace

void CodeCache::enable(std::string directory) {
  unopened_directory_ = std::move(directory);
}

CodeCache::Lookup CodeCache::look_up(v8::Isolate* isolate, v8::Local<v8::String> source,
                                     Kind kind) {
  if (source->Length() < kShortestSource) return {};
  if (!unopened_directory_.empty())
    store_ = CacheStore::open(std::exchange(unopened_directory_, {}));
  if (!store_) return {};

  const v8::String::ValueView text(isolate, source);
  const ByteView bytes = text.is_one_byte()
                             ? ByteView(text.data8(), text.length())
                             : ByteView(reinterpret_cast<const uint8_t*>(text.data16()),
                                        text.length() * sizeof(uint16_t));
  // The tag stands for V8's version and flags.
  const uint64_t seed = (uint64_t{v8::ScriptCompiler::CachedDataVersionTag()} << 2U) |
                        (uint64_t{std::to_underlying(kind)} << 1U) | (text.is_one_byte() ? 1 : 0);
  const Digest key = digest_of(bytes, seed);
  return {.key = key, .code = store_->read(key)};
}

void CodeCache::note_missing(v8::Isolate* isolate, const Digest& key, Kind kind,
                             v8::Local<v8::Data> code) {
  if (missing_.size() == kMostMissing) return;
  missing_.push_back({.key = key, .kind = kind, .code = v8::Global<v8::Data>(isolate, code)});
}

void CodeCache::save(v8::Isolate* isolate) {
  using Compiler = v8::ScriptCompiler;
  if (!store_) return;
  for (const Missing& missing : std::exchange(missing_, {})) {
    const v8::HandleScope handles(isolate);
    const v8::Local<v8::Data> code = missing.code.Get(isolate);
    const std::unique_ptr<Compiler::CachedData> data(
        missing.kind == Kind::kCommonJs
            ? Compiler::CreateCodeCacheForFunction(code.As<v8::Value>().As<v8::Function>())
            : Compiler::CreateCodeCache(std::bit_cast<v8::Local<v8::UnboundModuleScript>>(code)));
    if (data) store_->write(missing.key, {data->data, static_cast<size_t>(data->length)});
  }
  store_->trim();
}

}  // namespace devir::modules
