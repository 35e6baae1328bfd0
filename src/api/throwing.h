#pragma once

#include <devir/error.h>

#include "support/result.h"

namespace devir {

/// Where failures that JavaScript has no part in leave the API as exceptions.
template <class T>
T value_or_throw(Result<T> result) {
  if (!result) {
    const Failure::Details& details = result.error().details();
    throw Error(details.message, details.code, Error::Kind::kUsage);
  }
  return *std::move(result);
}

[[noreturn]] inline void throw_usage_error(const std::string& message) {
  throw Error(message, "ERR_INVALID_STATE", Error::Kind::kUsage);
}

}  // namespace devir
