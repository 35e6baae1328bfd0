#include <devir/promise.h>

#include "api/boundary.h"
#include "api/core.h"

namespace devir {
namespace {

/// The value that a promise is to get, made once the runtime is entered.
struct Outcome {
  std::function<Local()> make;
};

}  // namespace

template <>
struct Convert<Outcome> {
  static JsResult to_js(v8::Isolate* isolate, const Outcome& outcome) {
    v8::TryCatch catcher(isolate);
    try {
      return to_v8(outcome.make());
    } catch (...) {
      throw_in_js(isolate);
    }
    if (!catcher.HasCaught() || !catcher.CanContinue()) return Failure::thrown();

    // The request's promise follows this rejected one.
    const v8::Local<v8::Value> reason = catcher.Exception();
    catcher.Reset();
    const auto rejected =
        DEVIR_TRY(attempt(v8::Promise::Resolver::New(isolate->GetCurrentContext())));
    DEVIR_TRY(attempt(rejected->Reject(isolate->GetCurrentContext(), reason)));
    return rejected->GetPromise();
  }
};

}  // namespace devir

namespace devir::inline v1::detail {

/// Joins the outcome and the request, which may come in either order and from two threads.
class Settlement::State : Pinned {
 public:
  ~State() {
    settle([]() -> Local {
      throw Error("The host dropped the promise unsettled", "ERR_UNSETTLED_PROMISE");
    });
  }

  void settle(std::function<Local()> make) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(is_settled_, true)) return;
    make_ = std::move(make);
    deliver();
  }

  Local open(Instance& instance) {
    const std::scoped_lock lock(mutex_);
    if (instance_ != nullptr)
      throw_usage_error("a devir::Promise can be given to JavaScript only once");
    v8::Isolate* isolate = instance.isolate();
    const auto request =
        catching(isolate, [&] { return instance.requests().open(v8::Undefined(isolate)); });
    instance_ = &instance;
    address_ = instance.mailbox().address();
    id_ = request.id;
    deliver();
    return to_public(request.returned);
  }

 private:
  void deliver() {
    if (!is_settled_ || instance_ == nullptr) return;
    address_->post([instance = instance_, id = id_, make = std::exchange(make_, nullptr)] {
      instance->requests().settle(id, Result<Outcome>(Outcome{make}));
    });
  }

  std::mutex mutex_;
  std::function<Local()> make_;
  bool is_settled_ = false;
  Instance* instance_ = nullptr;
  std::shared_ptr<Mailbox::Address> address_;
  Requests::Id id_ = 0;
};

Settlement::Settlement() : state_(std::make_shared<State>()) {}

void Settlement::settle(std::function<Local()> make) const {
  state_->settle(std::move(make));
}

Local Settlement::instantiate() const {
  return state_->open(Instance::of(current_isolate()));
}

void run_on_pool(std::function<void()> job) {
  Instance& instance = Instance::of(current_isolate());
  instance.shared().pool.submit(Lane::kCompute,
                                [address = instance.mailbox().address(), job = std::move(job)] {
                                  if (address->is_open()) job();
                                });
}

}  // namespace devir::inline v1::detail
