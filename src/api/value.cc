#include <devir/value.h>

#include "api/boundary.h"
#include "api/core.h"

namespace devir::inline v1 {
namespace {

const LibraryExport kHoldRejection{.module = kHostModule, .name = "holdRejection"};

}  // namespace

class detail::Slot : Pinned {
 public:
  Slot(Core& core, v8::Local<v8::Value> value)
      : core_(core.shared_from_this()), handle_(core.hold(value)) {}
  ~Slot() { core_->release(handle_, is_unanswered_promise_); }

  [[nodiscard]] Core& core() const { return *core_; }

  /// Whoever asks for a promise may handle its rejection.
  v8::Local<v8::Value> get() {
    is_unanswered_promise_ = false;
    return handle_->Get(core_->instance().isolate());
  }

  void mark_unanswered() { is_unanswered_promise_ = true; }

 private:
  std::shared_ptr<Core> core_;
  Core::Handles::iterator handle_;
  bool is_unanswered_promise_ = false;
};

Value::Value(Local local)
    : slot_(std::make_shared<detail::Slot>(detail::Core::of(current_isolate()), to_v8(local))) {}

Value Value::result(Local local) {
  Value value(local);
  if (to_v8(local)->IsPromise()) {
    call_library(kHoldRejection, to_v8(local));
    value.slot_->mark_unanswered();
  }
  return value;
}

std::string Value::type() const {
  std::string name;
  enter([&] { name = own_local().type(); });
  return name;
}

Local Value::local() const {
  if (!slot_) return {};
  slot_->core().require_running();
  if (slot_->core().instance().isolate() != current_isolate()) {
    throw_usage_error("a value cannot be used in another runtime");
  }
  return own_local();
}

Local Value::own_local() const {
  return to_public(slot_->get());
}

void Value::enter(detail::Action body) const {
  if (!slot_) throw_usage_error("the devir::Value is empty");
  slot_->core().enter(body);
}

void Value::turn_until_settled() const {
  enter([this] {
    if (const auto value = slot_->get(); value->IsPromise()) call_library(kHoldRejection, value);
  });
  const bool has_settled = slot_->core().turn_until([this] {
    const Instance::Scope scope(slot_->core().instance());
    const v8::Local<v8::Value> value = slot_->get();
    return !value->IsPromise() || value.As<v8::Promise>()->State() != v8::Promise::kPending;
  });
  if (!has_settled)
    throw Error("Nothing is left that could settle the promise", "ERR_UNSETTLED_PROMISE");
}

Local Value::outcome() const {
  const v8::Local<v8::Value> value = slot_->get();
  if (!value->IsPromise()) return to_public(value);
  const auto promise = value.As<v8::Promise>();
  if (promise->State() == v8::Promise::kFulfilled) return to_public(promise->Result());
  throw error_from_js(current_isolate(), promise->Result(), Error::Kind::kException);
}

}  // namespace devir::inline v1
