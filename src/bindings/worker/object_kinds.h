#pragma once

#include "runtime/instance.h"

namespace devir::messaging {

/// Tells how an object is cloned. An instance's state.
class ObjectKinds {
 public:
  /// Mirrored in lib/internal/messaging/clone_in_place.js.
  enum class Kind : uint8_t { kOrdinary, kArray, kMap, kSet, kDate, kError, kView, kOther };

  explicit ObjectKinds(Instance& instance);

  Result<Kind> kind_of(v8::Local<v8::Object> object);

  /// Whether an object that is none of the language's special ones is more than its properties.
  Result<bool> is_host_object(v8::Local<v8::Object> object);

  void mark_as_uncloneable(v8::Local<v8::Object> object);
  Result<bool> is_uncloneable(v8::Local<v8::Object> object);

 private:
  Result<bool> has_method(v8::Local<v8::Object> object, const LibraryExport& name);

  v8::Isolate* isolate_;
  v8::Global<v8::Value> plain_prototype_;
  v8::Global<v8::Private> uncloneable_;  ///< Empty until an object is marked.
};

}  // namespace devir::messaging
