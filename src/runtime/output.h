#pragma once

#include <array>
#include <functional>

#include "support/bytes.h"
#include "support/descriptor.h"

namespace devir {

/// An instance's stdout and stderr: `instance.state<Output>()`.
class Output {
 public:
  using Sink = std::function<void(ByteView)>;

  /// Gives `sink` what would go to descriptor 1 or 2.
  void redirect(int fd, Sink sink) { (fd == 1 ? out_ : error_) = std::move(sink); }
  [[nodiscard]] bool is_redirected(int fd) const { return sink_for(fd) != nullptr; }

  /// Writes every byte, waiting for a slow reader. Returns zero or a libuv status.
  int write(int fd, ByteView bytes);

  /// For system calls on a descriptor that is redirected: a file in memory, whose content `flush`
  /// gives to the sink. For any other descriptor, -1.
  int stand_in_for(int fd);
  void flush();

 private:
  [[nodiscard]] const Sink* sink_for(int fd) const;

  struct StandIn {
    Descriptor file;
    off_t flushed = 0;
  };

  std::array<StandIn, 2> stand_ins_;
  Sink out_;
  Sink error_;
};

}  // namespace devir
