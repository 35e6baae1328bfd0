#include "runtime/output.h"

#include <poll.h>

#include "support/descriptor.h"

namespace devir {

const Output::Sink* Output::sink_for(int fd) const {
  if (fd == STDOUT_FILENO && out_) return &out_;
  if (fd == STDERR_FILENO && error_) return &error_;
  return nullptr;
}

int Output::write(int fd, ByteView bytes) const {
  if (const Sink* sink = sink_for(fd)) {
    (*sink)(bytes);
    return 0;
  }
  while (!bytes.empty()) {
    const ssize_t written = ::write(fd, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes = bytes.subspan(written);
    } else if (errno == EAGAIN) {
      // Whoever shares the descriptor may have made it non-blocking.
      pollfd writable{.fd = fd, .events = POLLOUT, .revents = 0};
      ::poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return -errno;
    }
  }
  return 0;
}

}  // namespace devir
