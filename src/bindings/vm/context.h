#pragma once

#include "engine/wrapper.h"
#include "runtime/instance.h"

namespace devir::vm {

/// A further set of globals in an instance. It lives as long as anything that was made in it.
class Context final : public Wrapper {
 public:
  static const WrapperClass kClass;

  /// Without a sandbox the global is an ordinary object.
  static Result<Context*> create(Instance& instance, std::optional<v8::Local<v8::Object>> sandbox,
                                 bool allows_eval, bool allows_wasm, bool has_own_jobs);

  /// The V8 context of `context`, or the instance's main one.
  static v8::Local<v8::Context> or_main(Instance& instance, std::optional<Context*> context) {
    return context ? (*context)->context_.Get(instance.isolate()) : instance.context();
  }

  void Trace(cppgc::Visitor* visitor) const override;

  v8::Local<v8::Object> global(v8::Isolate* isolate) const {
    return context_.Get(isolate)->Global();
  }

  [[nodiscard]] bool has_own_jobs() const { return jobs_ != nullptr; }

  /// Runs the context's promise jobs, if it has a queue of its own.
  void run_jobs(v8::Isolate* isolate) {
    if (jobs_) jobs_->PerformCheckpoint(isolate);
  }

 private:
  v8::TracedReference<v8::Context> context_;
  std::unique_ptr<v8::MicrotaskQueue> jobs_;
};

}  // namespace devir::vm
