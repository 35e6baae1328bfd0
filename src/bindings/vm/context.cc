#include "bindings/vm/context.h"

#include "bindings/vm/sandbox.h"

namespace devir::vm {
namespace {

constexpr Export kMethods[] = {
    method<&Context::global>("global"),
    method<&Context::run_jobs>("runJobs"),
    method<&Context::has_own_jobs>("hasOwnJobs"),
};

// Below the sandbox's slot, whose presence turns the forwarding on.
constexpr int kOwnerSlot = 0;
constexpr int kAllowsWasmSlot = 1;

bool may_compile_wasm(v8::Local<v8::Context> context, v8::Local<v8::String> /*source*/) {
  return context->GetNumberOfEmbedderDataFields() <= kAllowsWasmSlot ||
         !context->GetEmbedderData(kAllowsWasmSlot)->IsFalse();
}

struct ForwardingGlobal {
  explicit ForwardingGlobal(Instance& instance)
      : shape(instance.isolate(), make_forwarding_global(instance.isolate())) {}

  v8::Global<v8::ObjectTemplate> shape;
};

}  // namespace

const WrapperClass Context::kClass{.name = "Context", .methods = kMethods};

Result<Context*> Context::create(Instance& instance, std::optional<v8::Local<v8::Object>> sandbox,
                                 bool allows_eval, bool allows_wasm, bool has_own_jobs) {
  v8::Isolate* isolate = instance.isolate();
  Context* owner = DEVIR_TRY(make_wrapper<Context>(isolate));
  if (has_own_jobs)
    owner->jobs_ = v8::MicrotaskQueue::New(isolate, v8::MicrotasksPolicy::kExplicit);

  v8::MaybeLocal<v8::ObjectTemplate> shape;
  if (sandbox) shape = instance.state<ForwardingGlobal>().shape.Get(isolate);
  const auto context = v8::Context::New(isolate, nullptr, shape, {}, {}, owner->jobs_.get());
  if (context.IsEmpty())
    return range_error("ERR_CONTEXT_NOT_INITIALIZED", "Could not instantiate context");

  owner->context_.Reset(isolate, context);
  context->SetEmbedderData(kOwnerSlot, owner->object(isolate));
  context->SetEmbedderData(kAllowsWasmSlot, v8::Boolean::New(isolate, allows_wasm));
  context->SetSecurityToken(instance.context()->GetSecurityToken());
  context->AllowCodeGenerationFromStrings(allows_eval);
  if (!allows_wasm) isolate->SetAllowWasmCodeGenerationCallback(may_compile_wasm);
  if (sandbox) set_sandbox(context, *sandbox);
  return owner;
}

void Context::Trace(cppgc::Visitor* visitor) const {
  Wrapper::Trace(visitor);
  visitor->Trace(context_);
}

}  // namespace devir::vm
