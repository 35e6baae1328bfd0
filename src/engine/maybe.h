#pragma once

#include <v8.h>

#include "support/result.h"

namespace devir {

/// Turns V8's way of saying "JavaScript threw" into ours.
template <class T>
Result<v8::Local<T>> attempt(v8::MaybeLocal<T> maybe) {
  v8::Local<T> value;
  if (!maybe.ToLocal(&value)) [[unlikely]]
    return Failure::thrown();
  return value;
}

template <class T>
Result<T> attempt(v8::Maybe<T> maybe) {
  if (maybe.IsNothing()) [[unlikely]]
    return Failure::thrown();
  return maybe.FromJust();
}

}  // namespace devir
