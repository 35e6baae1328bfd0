#pragma once

#include <memory>

#include "engine/convert.h"

namespace devir {

/// The descriptors that an instance may use by number: `instance.state<Descriptors>()`. That is
/// any, until `confine` keeps it from its host's. Copies, which workers get, share the list.
class Descriptors {
 public:
  void confine();

  void add(int fd);
  void remove(int fd);
  [[nodiscard]] bool contains(int fd) const;
  [[nodiscard]] bool is_confined() const { return list_ != nullptr; }

 private:
  struct List;
  std::shared_ptr<List> list_;
};

/// A descriptor from JavaScript. One that is not the instance's arrives as -1, which the kernel
/// refuses as it does any that is closed.
struct OwnFile {
  int fd;

  OwnFile(int number) : fd(number) {}  // NOLINT(*-explicit-*): C++ has only its own.
  operator int() const { return fd; }  // NOLINT(*-explicit-*)
};

/// One whose mode, owner or times the instance may change, as it need not be open for writing.
struct ChangeableFile : OwnFile {};

template <>
struct Convert<OwnFile> {
  static Result<OwnFile> from_js(v8::Isolate* isolate, v8::Local<v8::Value> value);
};

template <>
struct Convert<ChangeableFile> {
  static Result<ChangeableFile> from_js(v8::Isolate* isolate, v8::Local<v8::Value> value);
};

}  // namespace devir
