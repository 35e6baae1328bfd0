#pragma once

#include <memory>
#include <string>
#include <vector>

namespace devir {

struct Shared;

/// V8 and the worker pool. A process has one, and it outlives every runtime.
class Platform {
 public:
  explicit Platform(const std::vector<std::string>& v8_flags = {});
  Platform(const Platform&) = delete;
  Platform& operator=(const Platform&) = delete;
  ~Platform();

 private:
  friend class Runtime;

  std::unique_ptr<Shared> shared_;
};

}  // namespace devir
