#pragma once

#include <sys/types.h>

#include "loop/system_error.h"
#include "runtime/guarded.h"
#include "support/descriptor.h"

namespace devir::fs {

/// The error for the system call that has just failed.
[[gnu::cold]] Failure last_error(std::string_view syscall, const auto&... paths) {
  return system_error(errno, syscall, paths.given()...);
}

/// Runs `call`, which returns -1 and sets errno if it fails, and gives its count.
Result<size_t> counted(std::string_view syscall, auto call, const auto&... paths) {
  const ssize_t count = uninterrupted(call);
  if (count < 0) return last_error(syscall, paths...);
  return count;
}

/// As `counted`, for a call that only succeeds or fails.
Result<void> checked(std::string_view syscall, auto call, const auto&... paths) {
  DEVIR_TRY(counted(syscall, call, paths...));
  return {};
}

}  // namespace devir::fs
