#pragma once

#include <optional>
#include <string_view>

#include "support/result.h"

namespace devir {

/// A failed system call, as Node reports it: "ENOENT: no such file or directory, open 'a.txt'",
/// with `errno`, `code`, `syscall`, `path` and `dest`. `number` is an errno or a libuv status.
[[gnu::cold]] Failure system_error(int number, std::string_view syscall,
                                   std::optional<std::string_view> path = {},
                                   std::optional<std::string_view> destination = {});

}  // namespace devir
