#include "loop/system_error.h"

#include <uv.h>

#include <array>

namespace devir {

Failure system_error(int number, std::string_view syscall, std::optional<std::string_view> path,
                     std::optional<std::string_view> destination) {
  const int status = number > 0 ? -number : number;
  // The forms without a buffer leak their text for a number that libuv does not know.
  std::array<char, 64> code{};
  std::array<char, 128> reason{};
  uv_err_name_r(status, code.data(), code.size());
  uv_strerror_r(status, reason.data(), reason.size());

  std::string message = code.data();
  message.append(": ").append(reason.data()).append(", ").append(syscall);
  if (path) message.append(" '").append(*path).append("'");
  if (destination) message.append(" -> '").append(*destination).append("'");

  // The code is a property, and not the failure's own, so that it follows errno as in Node.
  Failure failure =
      error("", message).with("errno", status).with("code", code.data()).with("syscall", syscall);
  if (path) failure = std::move(failure).with("path", *path);
  if (destination) failure = std::move(failure).with("dest", *destination);
  return failure;
}

}  // namespace devir
