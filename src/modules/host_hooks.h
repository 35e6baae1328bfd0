#pragma once

#include <v8.h>

namespace devir::modules {

/// Sends `import()` and `import.meta` to lib/internal/modules/referrers.js.
void install_host_hooks(v8::Isolate* isolate);

/// For the origin of a script whose `import()` goes to the handler that lib/ registered for `id`.
/// Without these options, it imports relative to the script's name.
v8::Local<v8::Data> host_options(v8::Isolate* isolate, v8::Local<v8::Symbol> id);

}  // namespace devir::modules
