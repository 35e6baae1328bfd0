#include "engine/owned_isolate.h"

namespace devir {

OwnedIsolate::OwnedIsolate(Engine& engine, const Image& image,
                           std::shared_ptr<v8::TaskRunner> runner,
                           const v8::ResourceConstraints& constraints,
                           std::shared_ptr<v8::ArrayBuffer::Allocator> allocator)
    : engine_(engine), isolate_(v8::Isolate::Allocate()) {
  v8::Isolate::CreateParams params;
  params.snapshot_blob = &image.snapshot();
  params.external_references = image.external_references();
  // Shared, because a job on the pool may free a buffer after the isolate is gone.
  params.array_buffer_allocator_shared = std::move(allocator);
  params.constraints = constraints;

  engine_.add_isolate(isolate_, std::move(runner));
  v8::Isolate::Initialize(isolate_, params);
  isolate_->SetMicrotasksPolicy(v8::MicrotasksPolicy::kExplicit);
}

OwnedIsolate::~OwnedIsolate() {
  // In three steps, so that no other isolate can get this address while the engine still knows it.
  isolate_->Deinitialize();
  engine_.remove_isolate(isolate_);
  v8::Isolate::Free(isolate_);
}

}  // namespace devir
