#pragma once

#include <devir/error.h>

#include "support/result.h"

namespace devir {

/// Where failures leave the API as exceptions.
template <class T>
T value_or_throw(Result<T> result) {
  if (!result) throw Error(result.error().details().message, result.error().details().code);
  return *std::move(result);
}

}  // namespace devir
