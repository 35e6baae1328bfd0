#pragma once

// The results of file operations that reach JavaScript as objects of lib/internal/fs/values.js.

#include <sys/stat.h>

#include <string>
#include <vector>

#include "engine/convert.h"

namespace devir::fs {

/// Becomes a `Stats` or a `BigIntStats`.
struct Status {
  struct statx fields;
  bool as_bigint;
};

/// Becomes a `StatFs`.
struct VolumeStatus {
  std::array<uint64_t, 8> fields;
  bool as_bigint;
};

/// Becomes a string, or a Buffer.
struct Content : Encoded {
  static Result<Content> of(std::string_view text, Encoding encoding) {
    return Content{{DEVIR_TRY(Bytes::copy(as_bytes(text))), encoding}};
  }
};

/// Becomes an array of names, or of `Dirent`s. The names travel as one string, which JavaScript
/// splits much faster than C++ can make a string for each.
struct Listing {
  Encoding encoding;
  bool with_types;
  std::string names;  ///< A NUL ends each.
  std::string types;  ///< One UV_DIRENT_ constant for each name.
  /// The folders that the names are in, each with the number of names up to its last.
  std::vector<std::pair<std::string, size_t>> folders;
};

}  // namespace devir::fs

namespace devir {

template <>
struct Convert<fs::Status> {
  static JsResult to_js(v8::Isolate* isolate, const fs::Status& status);
};

template <>
struct Convert<fs::VolumeStatus> {
  static JsResult to_js(v8::Isolate* isolate, const fs::VolumeStatus& status);
};

template <>
struct Convert<fs::Content> {
  static JsResult to_js(v8::Isolate* isolate, fs::Content content);
};

template <>
struct Convert<fs::Listing> {
  static JsResult to_js(v8::Isolate* isolate, const fs::Listing& listing);
};

}  // namespace devir
