#pragma once

#include <v8.h>

#include <memory>

#include "engine/engine.h"
#include "engine/image.h"

namespace devir {

/// Owns an isolate that was restored from the image's snapshot.
class OwnedIsolate : Pinned {
 public:
  OwnedIsolate(Engine& engine, const Image& image, std::shared_ptr<v8::TaskRunner> runner,
               const v8::ResourceConstraints& constraints,
               std::shared_ptr<v8::ArrayBuffer::Allocator> allocator);
  ~OwnedIsolate();

  [[nodiscard]] v8::Isolate* get() const { return isolate_; }

 private:
  Engine& engine_;
  v8::Isolate* isolate_;
};

}  // namespace devir
