#pragma once

#include <devir/devir.h>

#include <catch2/catch_test_macros.hpp>

#include "platform.h"

using Kind = devir::Error::Kind;

/// The error that `action` must throw.
devir::Error thrown_by(auto action) {
  try {
    action();
  } catch (const devir::Error& error) {
    return error;
  }
  FAIL("nothing was thrown");
  std::unreachable();
}

inline devir::Error thrown_by(devir::Runtime& runtime, std::string_view source) {
  return thrown_by([&] { runtime.eval(source).wait(); });
}
