#pragma once

#include <v8.h>

#include <deque>
#include <map>
#include <mutex>
#include <string>
#include <tuple>

#include "runtime/observer.h"

namespace devir::diagnostics {

/// A line of the program that called into the runtime.
struct Site {
  std::string file;
  int line = 0;
  int column = 0;
  std::string function;
  /// The built-in function that it called, such as "fs.readFile". Empty for `then` and `await`.
  std::string api;

  /// As "file:line:column", or empty for the unknown site.
  [[nodiscard]] std::string position() const;
};

/// Numbers the sites of one instance. Only `snapshot` may be called from another thread.
class Sites {
 public:
  struct Capture {
    SiteId site = 0;
    /// How many frames of built-in modules lie between the program and the scheduling.
    int distance = 0;
  };

  Sites() { sites_.emplace_back(); }

  /// Finds the innermost frame on the stack that is the program's own.
  Capture capture(v8::Isolate* isolate);

  [[nodiscard]] const Site& operator[](SiteId id) const {
    return sites_[id < sites_.size() ? id : 0];
  }
  [[nodiscard]] std::deque<Site> snapshot() const;

 private:
  enum class Author : uint8_t { kProgram, kLibrary, kGoBetween };

  Author author_of(v8::Isolate* isolate, v8::Local<v8::StackFrame> frame);
  SiteId intern(v8::Isolate* isolate, v8::Local<v8::StackFrame> caller,
                v8::Local<v8::StackFrame> callee);

  mutable std::mutex mutex_;
  std::deque<Site> sites_;
  /// By script, position in it, and the script that was called.
  std::map<std::tuple<int, int, int>, SiteId> ids_;
  std::map<int, Author> authors_;
};

struct Stack {
  /// One "    at ..." line for each frame.
  std::string text;
  bool has_program_frame = false;
  bool is_loading_module = false;
};

Stack current_stack(v8::Isolate* isolate);

}  // namespace devir::diagnostics
