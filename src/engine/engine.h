#pragma once

#include <v8.h>

#include <memory>
#include <span>
#include <string>

#include "support/pinned.h"
#include "support/result.h"

namespace devir {

class EnginePlatform;

/// V8 itself. It starts once in a process and cannot start again.
class Engine : Pinned {
 public:
  /// Fails on a flag that V8 does not know.
  static Result<std::unique_ptr<Engine>> start(std::span<const std::string> v8_flags);
  ~Engine();

  /// Routes the isolate's foreground tasks. V8 asks for the runner while the isolate initialises.
  void add_isolate(v8::Isolate* isolate, std::shared_ptr<v8::TaskRunner> runner);
  void remove_isolate(v8::Isolate* isolate);

  [[nodiscard]] v8::Platform& platform();

 private:
  Engine();

  std::unique_ptr<EnginePlatform> platform_;
};

}  // namespace devir
