#pragma once

#include <v8.h>

namespace devir::vm {

/// The shape of a global object that passes its properties on to the context's sandbox.
v8::Local<v8::ObjectTemplate> make_forwarding_global(v8::Isolate* isolate);

/// Until this is called, such a global behaves as an ordinary one.
void set_sandbox(v8::Local<v8::Context> context, v8::Local<v8::Object> sandbox);

}  // namespace devir::vm
