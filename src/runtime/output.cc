#include "runtime/output.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>

#include "support/descriptor.h"

namespace devir {

const Output::Sink* Output::sink_for(int fd) const {
  if (fd == STDOUT_FILENO && out_) return &out_;
  if (fd == STDERR_FILENO && error_) return &error_;
  return nullptr;
}

int Output::stand_in_for(int fd) {
  if (!is_redirected(fd)) return -1;
  flush();
  Descriptor& file = stand_ins_[fd - 1].file;
  if (!file) {
    file = Descriptor(memfd_create("output", MFD_CLOEXEC));
    fcntl(file.get(), F_SETFL, O_APPEND);
  }
  return file.get();
}

void Output::flush() {
  for (const int fd : {STDOUT_FILENO, STDERR_FILENO}) {
    auto& [file, flushed] = stand_ins_[fd - 1];
    while (file) {
      std::array<uint8_t, 16384> chunk;
      const ssize_t size = pread(file.get(), chunk.data(), chunk.size(), flushed);
      if (size <= 0) break;
      flushed += size;
      fallocate(file.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, flushed);
      (*sink_for(fd))(ByteView(chunk).first(size));
    }
  }
}

int Output::write(int fd, ByteView bytes) {
  if (const Sink* sink = sink_for(fd)) {
    flush();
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
