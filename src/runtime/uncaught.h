#pragma once

#include <v8.h>

namespace devir {

class Instance;

/// Sends the errors of promise jobs, and rejections without a handler, to lib/.
void watch_for_uncaught_errors(v8::Isolate* isolate);

/// Lets the program's handlers have the error. Without one, the program ends.
void report_uncaught(Instance& instance, v8::Local<v8::Value> exception,
                     v8::Local<v8::Message> message);

}  // namespace devir
