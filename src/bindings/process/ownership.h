#pragma once

#include "runtime/instance.h"

namespace devir {

/// Refuses a change to the whole process that a worker or an embedded instance asks for.
inline Result<void> require_ownership(const Instance& instance, std::string_view operation) {
  if (instance.settings().owns_process) return {};
  return type_error("ERR_WORKER_UNSUPPORTED_OPERATION",
                    std::string(operation) + " is not supported in workers");
}

/// Lets an instance act on other processes if it is the process's own or may run programs anyway.
inline Result<void> require_process_access(const Instance& instance, int pid) {
  if (instance.settings().owns_process) return {};
  return instance.permissions().check(Access::kChildProcess, std::to_string(pid));
}

}  // namespace devir
