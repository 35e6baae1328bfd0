#pragma once

// Parameter types that exist only once the instance's permissions have allowed them. An operation
// that reaches outside the instance takes one of these, and so cannot forget to ask.

#include <string>
#include <string_view>

#include "engine/convert.h"
#include "runtime/permissions.h"

namespace devir {

class Instance;

/// A path from a string or from bytes, without NUL in it.
class Path {
 public:
  /// For the kernel. It is absolute if the instance has a working directory of its own.
  [[nodiscard]] const char* c_str() const { return text_.c_str(); }
  [[nodiscard]] const std::string& str() const { return text_; }

  /// As the program wrote it, for errors.
  [[nodiscard]] std::string_view given() const { return std::string_view(text_).substr(prefix_); }

 protected:
  Result<void> assign(Instance& instance, std::string given, Access access);

 private:
  std::string text_;
  size_t prefix_ = 0;
};

template <Access kAccess>
class GuardedPath : public Path {
 public:
  static Result<GuardedPath> request(Instance& instance, std::string given) {
    GuardedPath path;
    DEVIR_TRY(path.assign(instance, std::move(given), kAccess));
    return path;
  }

 private:
  GuardedPath() = default;
};

using ReadablePath = GuardedPath<Access::kRead>;
using WritablePath = GuardedPath<Access::kWrite>;

/// Checks that `name` holds no NUL, and that the instance has the permission.
Result<void> check_name(Instance& instance, std::string_view name, Access access);

template <Access kAccess>
class GuardedName {
 public:
  static Result<GuardedName> request(Instance& instance, std::string name) {
    DEVIR_TRY(check_name(instance, name, kAccess));
    return GuardedName(std::move(name));
  }

  [[nodiscard]] const char* c_str() const { return name_.c_str(); }
  [[nodiscard]] const std::string& str() const { return name_; }

 private:
  explicit GuardedName(std::string name) : name_(std::move(name)) {}

  std::string name_;
};

/// A host name or IP address to look up, connect to or listen on.
using Endpoint = GuardedName<Access::kNetwork>;

/// A program to run.
using Program = GuardedName<Access::kChildProcess>;

Result<std::string> text_or_bytes_from_js(v8::Isolate* isolate, v8::Local<v8::Value> value);
Instance& instance_of(v8::Isolate* isolate);

template <class T>
  requires requires(Instance& instance) { T::request(instance, std::string()); }
struct Convert<T> {
  static Result<T> from_js(v8::Isolate* isolate, v8::Local<v8::Value> value) {
    return T::request(instance_of(isolate), DEVIR_TRY(text_or_bytes_from_js(isolate, value)));
  }
};

}  // namespace devir
