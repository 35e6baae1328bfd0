#pragma once

#include <unistd.h>

#include <cerrno>
#include <utility>

namespace devir {

/// Owns a file descriptor. A negative one stands for none.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int fd) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(other.release()) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor() {
    if (fd_ >= 0) ::close(fd_);
  }

  explicit operator bool() const { return fd_ >= 0; }
  [[nodiscard]] int get() const { return fd_; }
  [[nodiscard]] int release() { return std::exchange(fd_, -1); }

 private:
  int fd_ = -1;
};

/// Repeats a system call for as long as a signal interrupts it.
auto uninterrupted(auto system_call) {
  for (;;) {
    const auto result = system_call();
    if (result != -1 || errno != EINTR) return result;
  }
}

}  // namespace devir
