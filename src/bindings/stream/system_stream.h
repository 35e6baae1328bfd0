#pragma once

#include "bindings/stream/byte_stream.h"
#include "loop/handle.h"
#include "support/descriptor.h"

namespace devir {

/// A copy of `fd` that children do not inherit, or a status.
int duplicate_descriptor(int fd);

/// A byte stream on a descriptor, through libuv.
class SystemStream : public ByteStream {
 public:
  enum class Type : uint8_t { kTcp, kPipe, kChannel, kTerminal, kLast = kTerminal };

  [[nodiscard]] Type type() const { return type_; }

  /// The descriptor, or a status if there is none.
  [[nodiscard]] int descriptor() const;

  /// Another descriptor for the same connection, which the caller owns, or a status.
  [[nodiscard]] int copy_descriptor() const;

  /// On a channel: sends a copy of `fd` along with the next bytes that are written.
  int attach_descriptor(int fd);

  /// On a channel: the oldest descriptor that has arrived, which the caller owns, or a status.
  int take_descriptor();

  void set_ref(bool ref) override { handle_.set_ref(ref); }
  [[nodiscard]] bool keeps_loop_alive() const override { return handle_.keeps_alive(); }

 protected:
  union AnyStream {
    void* data;
    uv_stream_t stream;
    uv_tcp_t tcp;
    uv_pipe_t pipe;
    uv_tty_t terminal;
  };

  SystemStream(Instance& instance, Type type) : ByteStream(instance), type_(type) {}

  /// Only a terminal is given its descriptor at once.
  int initialize(int terminal_fd);

  /// Not for a closed stream.
  [[nodiscard]] AnyStream& raw() const { return *handle_.get(); }

 private:
  int start_input() override;
  void stop_input() override;
  ssize_t send_now(std::span<const ByteView> parts) override;
  int send_later(std::span<const ByteView> parts) override;
  int end_output() override;
  void release() override;

  void deliver(size_t size);

  Type type_;
  /// Whether the last read found plenty, so that the next may take more.
  bool is_bulk_ = false;
  /// A TCP socket that has received something, and so is past connecting.
  bool is_connected_tcp_ = false;
  Handle<AnyStream> handle_;
  /// Holds the descriptor that is being sent, as libuv sends only those of handles.
  Handle<uv_pipe_t> carrier_;
};

}  // namespace devir
