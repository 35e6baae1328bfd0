#pragma once

#include <devir/options.h>
#include <devir/platform.h>

#include <memory>

namespace devir {

class Instance;

/// One JavaScript program with its own heap and event loop. It belongs to one thread.
class Runtime {
 public:
  explicit Runtime(Platform& platform, Options options = {});
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  ~Runtime();

  /// Turns the loop until the program ends, and returns its exit code.
  int run();

  /// Starts what the options' flags and arguments name, as the `devir` executable does, and runs.
  int run_main();

 private:
  std::unique_ptr<Instance> instance_;
};

}  // namespace devir
