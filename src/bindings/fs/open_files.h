#pragma once

// The descriptors that a program has opened. An instance that shares its process closes those that
// are left when it ends.

#include "engine/convert.h"
#include "support/descriptor.h"

namespace devir::fs {

/// A descriptor to read or write. One that the runtime itself depends on, such as a loop's, arrives
/// as -1, so that a stale or wrong number fails with EBADF and does no harm.
struct FileNumber {
  int fd;
};

/// A descriptor that the program is giving up, to be closed or to go to another instance.
struct ReleasedFile {
  int fd;
  bool is_only_request;  ///< So no job on the pool can be using it.
};

/// `is_idle` promises that no call on the descriptor is under way.
Result<void> close_file(ReleasedFile file, bool is_idle);
bool closes_at_once(ReleasedFile file, bool is_idle);

}  // namespace devir::fs

namespace devir {

/// A descriptor reaches JavaScript as its number, and then belongs to the instance.
template <>
struct Convert<Descriptor> {
  static JsResult to_js(v8::Isolate* isolate, Descriptor file);
};

template <>
struct Convert<fs::FileNumber> {
  static Result<fs::FileNumber> from_js(v8::Isolate* isolate, v8::Local<v8::Value> value);
};

template <>
struct Convert<fs::ReleasedFile> {
  static Result<fs::ReleasedFile> from_js(v8::Isolate* isolate, v8::Local<v8::Value> value);
};

}  // namespace devir
