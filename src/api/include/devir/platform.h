#pragma once

#include <devir/export.h>

#include <memory>
#include <string>
#include <vector>

namespace devir {

struct Shared;

inline namespace v1 {

/// V8 and the worker pool. A process has one, and it outlives every runtime.
class DEVIR_API Platform {
 public:
  /// Has the process ignore SIGPIPE, unless the host handles it.
  explicit Platform(const std::vector<std::string>& v8_flags = {});
  Platform(const Platform&) = delete;
  Platform& operator=(const Platform&) = delete;
  ~Platform();

 private:
  friend class Runtime;

  std::unique_ptr<Shared> shared_;
};

}  // namespace v1
}  // namespace devir
