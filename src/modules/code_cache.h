#pragma once

#include <v8.h>

#include <optional>
#include <string>
#include <vector>

#include "modules/cache_store.h"

namespace devir::modules {

/// Keeps the bytecode of an instance's modules on disk between runs. It is off until `enable`.
class CodeCache {
 public:
  enum class Kind : uint8_t { kCommonJs, kModule };

  /// What the cache has for one source.
  struct Lookup {
    std::optional<Digest> key;  ///< Nothing if the source is not to be cached.
    std::optional<Bytes> code;
  };

  void enable(std::string directory);
  Lookup look_up(v8::Isolate* isolate, v8::Local<v8::String> source, Kind kind);

  /// Notes code that the cache lacks: a function, or an unbound module script. It is saved later,
  /// so that the functions that the program has called are in it.
  void note_missing(v8::Isolate* isolate, const Digest& key, Kind kind, v8::Local<v8::Data> code);
  void save(v8::Isolate* isolate);

 private:
  struct Missing {
    Digest key;
    Kind kind;
    v8::Global<v8::Data> code;
  };

  std::string unopened_directory_;
  std::optional<CacheStore> store_;
  std::vector<Missing> missing_;
};

}  // namespace devir::modules
