#pragma once

#include <v8.h>

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/convert.h"
#include "runtime/observer.h"
#include "support/pinned.h"

namespace devir {

class Instance;

/// The asynchronous calls that an instance is waiting for. Each keeps the loop alive. Their V8
/// handles stay here, so that the work itself carries only a number and may outlive the instance.
class Requests : Pinned {
 public:
  using Id = uint32_t;

  struct Opened {
    Id id;
    /// What the call returns to JavaScript: a promise, or undefined if it was given a callback.
    v8::Local<v8::Value> returned;
  };

  explicit Requests(Instance& instance) : instance_(instance) {}

  /// Answers through `callback(error)` or `callback(null, value)` if that is a function, and
  /// otherwise through a promise.
  Result<Opened> open(v8::Local<v8::Value> callback);

  /// Keeps the caller's stack for the error, should the request fail. That takes microseconds, so
  /// for requests that may yet succeed it is done only while they are few.
  void note_origin(Id id, bool has_failed);

  /// Answers a request, once and from the loop.
  template <class T>
  void settle(Id id, Result<T> result) {
    answer(id, [&](v8::Isolate* isolate) -> JsResult {
      if (!result) return std::move(result).error();
      if constexpr (std::is_void_v<T>) {
        return v8::Undefined(isolate);
      } else {
        return to_js(isolate, *std::move(result));
      }
    });
  }

  [[nodiscard]] size_t count() const { return entries_.size() - free_.size(); }

  /// For each request under way, the line that made it.
  [[nodiscard]] std::vector<SiteId> sites() const;

 private:
  struct Entry {
    v8::Global<v8::Object> target;  ///< The callback or the promise's resolver.
    v8::Global<v8::Data> async_context;
    v8::Global<v8::Value> origin;  ///< An error that has the frames of the call.
    SiteId site = 0;
  };

  /// Puts a watched callback in the place of `target`.
  Result<void> watch(v8::Local<v8::Object>& target);

  void answer(Id id, std::move_only_function<JsResult(v8::Isolate*)> outcome);

  Instance& instance_;
  std::vector<Entry> entries_;
  std::vector<Id> free_;
  uint64_t origins_paid_until_ = 0;  ///< By the loop's clock.
};

}  // namespace devir
