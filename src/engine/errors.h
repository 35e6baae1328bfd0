#pragma once

#include <v8.h>

#include "support/result.h"

namespace devir {

/// The JavaScript error for a failure that is not `is_thrown()`.
[[gnu::cold]] Result<v8::Local<v8::Value>> make_error(v8::Isolate* isolate, const Failure& failure);

/// Throws the failure in JavaScript, unless it has been thrown already.
[[gnu::cold]] void throw_failure(v8::Isolate* isolate, const Failure& failure);

/// A value of the wrong type reached C++. `expected` reads like "a string".
[[gnu::cold]] Failure wrong_type(const char* expected);

}  // namespace devir
