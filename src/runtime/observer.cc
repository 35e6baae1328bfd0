#include "runtime/observer.h"

#include "runtime/instance.h"

namespace devir {
namespace {

const LibraryExport kWatch{.module = "internal/loop/tasks", .name = "watch"};

}  // namespace

v8::Local<v8::Function> watch_callback(Instance& instance, const char* queue,
                                       v8::Local<v8::Function> callback) {
  // At the end of the stack the call fails, and the callback then runs unwatched.
  v8::TryCatch catcher(instance.isolate());
  const JsResult watched = call(instance.isolate(), kWatch, queue, callback);
  if (catcher.HasTerminated()) catcher.ReThrow();
  return watched ? watched->As<v8::Function>() : callback;
}

}  // namespace devir
