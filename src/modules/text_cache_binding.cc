// Keeps on disk what a source was translated to, beside the code cache.

#include "engine/function.h"
#include "modules/cache_store.h"
#include "runtime/guarded.h"
#include "runtime/instance.h"

namespace devir {
namespace {

using namespace modules;

/// Sets these keys apart from those of the code cache.
constexpr uint64_t kSeed = 0x74657874;

struct TextCache {
  std::optional<CacheStore> store;
};

void open_cache(Instance& instance, const WritablePath& directory) {
  instance.state<TextCache>().store = CacheStore::open(directory.str());
}

std::optional<std::string> read_text(Instance& instance, const std::string& key) {
  const auto& store = instance.state<TextCache>().store;
  const auto content = store ? store->read(digest_of(as_bytes(key), kSeed)) : std::nullopt;
  if (!content) return std::nullopt;
  return std::string(as_text(content->view()));
}

void write_text(Instance& instance, const std::string& key, const std::string& text) {
  auto& store = instance.state<TextCache>().store;
  if (store) store->write(digest_of(as_bytes(key), kSeed), as_bytes(text));
}

void trim_cache(Instance& instance) {
  if (auto& store = instance.state<TextCache>().store) store->trim();
}

constexpr Export kExports[] = {
    function<open_cache>("open"),
    function<read_text>("read"),
    function<write_text>("write"),
    function<trim_cache>("trim"),
};

}  // namespace

extern constexpr Binding text_cache_binding{kExports};

}  // namespace devir
