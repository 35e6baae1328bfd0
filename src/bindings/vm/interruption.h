#pragma once

#include "runtime/instance.h"

namespace devir::vm {

/// Calls `body`. Fails, with the instance unharmed, if that takes longer than `timeout`
/// milliseconds or if SIGINT arrives and `breaks_on_sigint` is set.
JsResult run_interruptibly(Instance& instance, v8::Local<v8::Function> body,
                           std::optional<uint32_t> timeout, bool breaks_on_sigint);

}  // namespace devir::vm
