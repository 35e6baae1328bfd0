#include "runtime/uncaught.h"

#include <unistd.h>

#include "engine/source_position.h"
#include "runtime/instance.h"
#include "runtime/output.h"

namespace devir {
namespace {

const LibraryExport kOnUncaught{.module = "internal/process/uncaught", .name = "onUncaught"};
const LibraryExport kOnHandlerThrew{.module = "internal/process/uncaught",
                                    .name = "onHandlerThrew"};
const LibraryExport kOnRejected{.module = "internal/loop/rejections", .name = "onRejected"};
const LibraryExport kOnHandled{.module = "internal/loop/rejections", .name = "onHandled"};

/// Node's exit code for an error in the handling of an error.
constexpr int kHandlerFailed = 7;

/// V8 reports what a promise hook throws at once, without unwinding. If the hook ran out of stack,
/// the recursion around it is about to do so too, and gets an error that the program can catch.
bool is_overflow_in_hook(v8::Isolate* isolate, v8::Local<v8::Message> message) {
  constexpr int kDeep = 64;
  const v8::String::Utf8Value text(isolate, message->Get());
  return *text != nullptr &&
         std::string_view(*text).ends_with("RangeError: Maximum call stack size exceeded") &&
         v8::StackTrace::CurrentStackTrace(isolate, kDeep)->GetFrameCount() == kDeep;
}

void on_message(v8::Local<v8::Message> message, v8::Local<v8::Value> exception) {
  if (is_overflow_in_hook(v8::Isolate::GetCurrent(), message)) return;
  report_uncaught(Instance::of(v8::Isolate::GetCurrent()), exception, message);
}

void on_rejection(v8::PromiseRejectMessage message) {
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  if (Instance::of(isolate).is_stopping()) return;
  // V8 expects no exception from here, and at the end of the stack even this call throws.
  v8::TryCatch catcher(isolate);
  if (message.GetEvent() == v8::kPromiseRejectWithNoHandler) {
    const v8::Local<v8::Value> reason = message.GetValue();
    std::ignore = call(isolate, kOnRejected, message.GetPromise(),
                       reason.IsEmpty() ? v8::Undefined(isolate).As<v8::Value>() : reason);
  } else if (message.GetEvent() == v8::kPromiseHandlerAddedAfterReject) {
    std::ignore = call(isolate, kOnHandled, message.GetPromise());
  }
  if (catcher.HasTerminated()) {
    catcher.ReThrow();
  } else if (catcher.HasCaught()) {
    constexpr std::string_view kLost =
        "Exception in PromiseRejectCallback: the stack is too full to keep track of a rejection\n";
    Instance::of(isolate).state<Output>().write(STDERR_FILENO, as_bytes(kLost));
  }
}

}  // namespace

void watch_for_uncaught_errors(v8::Isolate* isolate) {
  isolate->AddMessageListener(on_message);
  isolate->SetPromiseRejectCallback(on_rejection);
  // V8 cannot tell whether lib/ will catch or claim an error, so lib/ does the aborting.
  isolate->SetAbortOnUncaughtExceptionCallback([](v8::Isolate*) { return false; });
}

void report_uncaught(Instance& instance, v8::Local<v8::Value> exception,
                     v8::Local<v8::Message> message) {
  if (instance.is_stopping()) return;
  v8::Isolate* isolate = instance.isolate();
  v8::TryCatch catcher(isolate);
  if (call(isolate, kOnUncaught, exception, source_position(isolate, message))) return;
  if (catcher.HasTerminated()) return;

  exception = catcher.Exception();
  message = catcher.Message();
  catcher.Reset();
  std::ignore = call(isolate, kOnHandlerThrew, exception, source_position(isolate, message));
  instance.stop(kHandlerFailed);
}

}  // namespace devir
