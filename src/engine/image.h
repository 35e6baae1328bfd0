#pragma once

#include <v8.h>

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/bytes.h"
#include "support/pinned.h"

namespace devir {

/// A module of lib/, which the build has turned into the body of a function.
struct LibraryModule {
  std::string_view id;      ///< "fs/promises", "internal/errors"
  std::string_view source;  ///< ASCII
  ByteView code_cache;      ///< Empty for a module in the snapshot.
};

/// All the JavaScript inside the executable: lib/'s sources, their code caches and the snapshot.
/// It points into memory that it does not own.
class Image : Pinned {
 public:
  /// `modules` are sorted by id.
  Image(std::vector<LibraryModule> modules, ByteView snapshot);

  /// Reads what `serialize` wrote. `file` is aligned to eight bytes.
  static std::unique_ptr<Image> parse(ByteView file);
  [[nodiscard]] std::string serialize() const;

  [[nodiscard]] std::span<const LibraryModule> modules() const { return modules_; }
  [[nodiscard]] const LibraryModule* find(std::string_view id) const;

  /// Compiles `module` to a function of `($import, $defer)` that returns its exports.
  v8::MaybeLocal<v8::Function> compile(v8::Isolate* isolate, const LibraryModule& module,
                                       v8::ScriptCompiler::CompileOptions options) const;

  [[nodiscard]] const v8::StartupData& snapshot() const { return snapshot_; }

  /// Every address that the snapshot refers to, ending with null.
  [[nodiscard]] const intptr_t* external_references() const { return references_.data(); }

 private:
  /// Lets every isolate read a source in place. As an external reference it also keeps the text out
  /// of the snapshot.
  class Source final : public v8::String::ExternalOneByteStringResource {
   public:
    explicit Source(std::string_view text) : text_(text) {}
    [[nodiscard]] const char* data() const override { return text_.data(); }
    [[nodiscard]] size_t length() const override { return text_.size(); }

   protected:
    void Dispose() override {}

   private:
    std::string_view text_;
  };

  std::vector<LibraryModule> modules_;
  mutable std::deque<Source> sources_;
  v8::StartupData snapshot_;
  std::vector<intptr_t> references_;
};

}  // namespace devir
