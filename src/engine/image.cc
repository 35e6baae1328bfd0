#include "engine/image.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "engine/binding.h"
#include "engine/lazy_property.h"
#include "engine/strings.h"

// The file is a count, that many sizes, and then that many parts, each padded to eight bytes: every
// module's id, then each one's source and code cache, then the snapshot. Sizes and ids come first
// so that start-up touches few pages. Only the build that wrote a file reads it.

namespace devir {
namespace {

constexpr size_t padded(size_t size) {
  return (size + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);
}

uint64_t take_word(ByteView& input) {
  uint64_t word = 0;
  std::memcpy(&word, input.data(), sizeof word);
  input = input.subspan(sizeof word);
  return word;
}

void put_word(std::string& output, uint64_t word) {
  output.append(reinterpret_cast<const char*>(&word), sizeof word);
}

}  // namespace

Image::Image(std::vector<LibraryModule> modules, ByteView snapshot)
    : modules_(std::move(modules)),
      snapshot_{.data = as_text(snapshot).data(), .raw_size = static_cast<int>(snapshot.size())} {
  auto refer_to = [this](auto* address) {
    if (address != nullptr) references_.push_back(reinterpret_cast<intptr_t>(address));
  };
  refer_to(make_lazy_property);
  for (const LibraryModule& module : modules_) refer_to(&sources_.emplace_back(module.source));
  for (const NamedBinding& named : all_bindings()) {
    for (const Export& row : named.binding->exports) {
      refer_to(row.callback);
      refer_to(row.sync_callback);
    }
  }
  references_.push_back(0);
}

std::unique_ptr<Image> Image::parse(ByteView file) {
  const size_t part_count = take_word(file);
  ByteView body = file.subspan(part_count * sizeof(uint64_t));
  auto take_part = [&] {
    const ByteView part = body.first(take_word(file));
    body = body.subspan(padded(part.size()));
    return part;
  };

  std::vector<LibraryModule> modules(part_count / 3);
  for (LibraryModule& module : modules) module.id = as_text(take_part());
  for (LibraryModule& module : modules) {
    module.source = as_text(take_part());
    module.code_cache = take_part();
  }
  return std::make_unique<Image>(std::move(modules), take_part());
}

std::string Image::serialize() const {
  std::vector<std::string_view> parts;
  parts.reserve((modules_.size() * 3) + 1);
  for (const LibraryModule& module : modules_) parts.push_back(module.id);
  for (const LibraryModule& module : modules_) {
    parts.push_back(module.source);
    parts.push_back(as_text(module.code_cache));
  }
  parts.emplace_back(snapshot_.data, snapshot_.raw_size);

  std::string file;
  put_word(file, parts.size());
  for (const std::string_view part : parts) put_word(file, part.size());
  for (const std::string_view part : parts) {
    file.append(part);
    file.resize(padded(file.size()));
  }
  return file;
}

const LibraryModule* Image::find(std::string_view id) const {
  const auto found = std::ranges::lower_bound(modules_, id, {}, &LibraryModule::id);
  return found != modules_.end() && found->id == id ? &*found : nullptr;
}

v8::MaybeLocal<v8::Function> Image::compile(v8::Isolate* isolate, const LibraryModule& module,
                                            v8::ScriptCompiler::CompileOptions options) const {
  using Compiler = v8::ScriptCompiler;
  Compiler::CachedData* cache = nullptr;  // `source` takes it over.
  if (!module.code_cache.empty()) {
    cache = new Compiler::CachedData(module.code_cache.data(),
                                     static_cast<int>(module.code_cache.size()));
    options = Compiler::kConsumeCodeCache;
  }

  // Tools hide the runtime's own stack frames by this prefix.
  const v8::ScriptOrigin origin(intern(isolate, std::string("node:").append(module.id)));
  Source& text = sources_[&module - modules_.data()];
  Compiler::Source source(v8::String::NewExternalOneByte(isolate, &text).ToLocalChecked(), origin,
                          cache);
  std::array parameters = {intern(isolate, "$import"), intern(isolate, "$defer")};
  return Compiler::CompileFunction(isolate->GetCurrentContext(), &source, parameters.size(),
                                   parameters.data(), 0, nullptr, options);
}

}  // namespace devir
