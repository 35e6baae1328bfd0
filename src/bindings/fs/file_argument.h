#pragma once

#include <fcntl.h>

#include <optional>

#include "runtime/guarded.h"

namespace devir::fs {

/// A file that is open already, or a path that the instance may open with `flags`.
struct FileArgument {
  int fd = -1;
  std::optional<Path> path;
  int flags = 0;

  /// From a descriptor, from `[path, flags]`, or from a path to open with `usual_flags`.
  static Result<FileArgument> load(v8::Isolate* isolate, v8::Local<v8::Value> value,
                                   int usual_flags);

  [[nodiscard]] bool changes_file() const {
    return (flags & O_ACCMODE) != O_RDONLY || (flags & (O_CREAT | O_TRUNC)) != 0;
  }
};

template <int kUsualFlags>
struct FileOpenedWith : FileArgument {};

using FileToRead = FileOpenedWith<O_RDONLY>;
using FileToWrite = FileOpenedWith<O_WRONLY | O_CREAT | O_TRUNC>;

}  // namespace devir::fs

template <int kUsualFlags>
struct devir::Convert<devir::fs::FileOpenedWith<kUsualFlags>> {
  using File = fs::FileOpenedWith<kUsualFlags>;
  static Result<File> from_js(v8::Isolate* isolate, v8::Local<v8::Value> value) {
    return File{DEVIR_TRY(fs::FileArgument::load(isolate, value, kUsualFlags))};
  }
};
