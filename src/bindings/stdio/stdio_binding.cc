// Standard output, and what kind of thing a descriptor is.

#include <sys/ioctl.h>

#include "engine/function.h"
#include "runtime/descriptors.h"
#include "runtime/instance.h"
#include "runtime/output.h"

namespace devir {
namespace {

int write_all(Instance& instance, int fd, Data data) {
  if (fd != STDOUT_FILENO && fd != STDERR_FILENO) return UV_EBADF;
  if (Observer* observer = instance.observer()) observer->on_output(fd, as_text(data));
  return instance.state<Output>().write(fd, data);
}

std::string_view descriptor_kind(Instance& instance, int fd) {
  if (instance.state<Output>().is_redirected(fd)) return "PIPE";
  if (!instance.state<Descriptors>().contains(fd)) return "UNKNOWN";
  switch (uv_guess_handle(fd)) {
    case UV_TCP:
      return "TCP";
    case UV_TTY:
      return "TTY";
    case UV_UDP:
      return "UDP";
    case UV_FILE:
      return "FILE";
    case UV_NAMED_PIPE:
      return "PIPE";
    default:
      return "UNKNOWN";
  }
}

std::optional<std::pair<int, int>> window_size(int fd) {
  winsize size{};
  if (ioctl(fd, TIOCGWINSZ, &size) != 0) return std::nullopt;
  return std::pair(size.ws_col, size.ws_row);
}

constexpr Export kExports[] = {
    function<write_all>("writeAll"),
    function<descriptor_kind>("descriptorKind"),
    function<window_size>("windowSize"),
};

}  // namespace

extern constexpr Binding stdio_binding{kExports};

}  // namespace devir
