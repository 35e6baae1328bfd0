#pragma once

#include <span>
#include <string>
#include <vector>

#include "runtime/callback.h"
#include "runtime/resource.h"

namespace devir {

/// Takes a `ByteStream`'s input in place of JavaScript. Its functions are never called from inside
/// `write`, `shut_down` or `set_reading`. All but `on_stream_closed` may enter JavaScript, and the
/// stream may be closed when they come back.
class StreamListener {
 public:
  /// `bytes` are good only during the call.
  virtual void on_data(ByteView bytes) = 0;

  /// Nothing more will come. `status` is `UV_EOF` or an error.
  virtual void on_end(int status) = 0;

  /// All that was queued has been written, or writing has failed with `status`.
  virtual void on_drain(int status) = 0;

  /// The stream is closing, and has let go of this listener. It must not call JavaScript.
  virtual void on_stream_closed() = 0;

 protected:
  ~StreamListener() = default;
};

/// A connection: a socket, a pipe, a terminal, TLS over another stream, or a JavaScript duplex.
/// It is the `_handle` of a `net.Socket`. Statuses are libuv's; a closed stream gives `UV_EBADF`.
class ByteStream : public Resource {
 public:
  static const WrapperClass kClass;

  /// What `write` returns besides an error.
  static constexpr int kWritten = 0;
  static constexpr int kQueued = 1;

  /// What JavaScript is told, with one value. lib/internal/net/stream_events.js numbers them alike.
  enum class Event : uint8_t { kData, kEnd, kDrain, kShutDown, kConnect, kConnection };

  /// Sends the input to `listener` and starts reading. Null gives input and the choice of whether
  /// to read back to JavaScript. The listener stays alive until then, or until the stream closes.
  void set_listener(StreamListener* listener);
  [[nodiscard]] bool has_listener() const { return listener_ != nullptr; }

  /// The listener's back-pressure.
  int set_reading(bool reading);

  /// Writes what it can at once and queues a copy of the rest. After `kQueued` comes `on_drain`.
  int write(std::span<const ByteView> parts);
  int write(ByteView bytes) { return write(std::span(&bytes, 1)); }

  /// The same without a copy.
  int write(std::vector<HeldBytes> parts);

  /// Until `end_batch`, small writes count as written and are gathered into one. Ending the output
  /// or closing sends them too.
  void begin_batch() { is_batching_ = true; }
  void end_batch();

  /// Ends the output once the queue is empty.
  void shut_down();

  [[nodiscard]] size_t queued_bytes() const { return queued_bytes_; }
  [[nodiscard]] uint64_t last_active() const { return last_active_; }
  [[nodiscard]] bool is_writing() const { return is_writing_; }

  /// Lets a listener hand input on to the stream's `net.Socket`. These enter JavaScript.
  void forward_data(ByteView bytes);
  void forward_end(int status) { emit(Event::kEnd, status); }

  /// Chooses whether the stream keeps the loop alive.
  virtual void set_ref(bool ref) = 0;

  void Trace(cppgc::Visitor* visitor) const override;

 protected:
  using Resource::Resource;

  // What a kind of stream supplies. None of them calls JavaScript or the listener.
  virtual int start_input() = 0;
  virtual void stop_input() = 0;
  /// Returns how many bytes it could take without waiting, or an error.
  virtual ssize_t send_now(std::span<const ByteView> parts) = 0;
  /// Whether bytes that `send_now` took are still on their way out.
  [[nodiscard]] virtual bool has_backlog() const { return false; }
  /// Sends the backlog and then `parts`, whose bytes stay valid until `sent` is called.
  virtual int send_later(std::span<const ByteView> parts) = 0;
  /// Calls `output_ended` later, unless it returns an error.
  virtual int end_output() = 0;
  virtual void release() = 0;

  // What it reports, from the loop.
  void received(ByteView bytes);
  /// The same for a large chunk, which reaches JavaScript without a copy.
  void received(Bytes bytes);
  void input_ended(int status);
  void sent(int status);
  void output_ended(int status) { emit(Event::kShutDown, status); }

  /// Counts as activity for time-outs.
  void touch();
  [[nodiscard]] bool is_reading() const { return is_reading_; }

  template <class Kind, class... Values>
  void emit(Kind event, Values&&... values) {
    if (is_open()) on_event_(instance(), event, std::forward<Values>(values)...);
  }

 private:
  static const Export kScriptMethods[];

  struct Pending {
    HeldBytes owner;
    ByteView rest;
  };

  void on_close() final;
  ssize_t begin_write(std::span<const ByteView> parts);
  int finish_write();
  int send_queue();
  void end_output_now();

  // For JavaScript, in script_methods.cc.
  void listen(v8::Isolate* isolate, v8::Local<v8::Function> on_event);
  int want_input(bool wanted);
  Result<int> write_value(v8::Isolate* isolate, v8::Local<v8::Value> chunk);
  Result<int> write_list(v8::Isolate* isolate, v8::Local<v8::Array> chunks);
  void drop_listener();
  int await_drain(int status);
  [[nodiscard]] uint64_t bytes_read() const { return bytes_read_; }
  [[nodiscard]] uint64_t bytes_written() const { return bytes_written_; }

  StreamListener* listener_ = nullptr;
  Callback on_event_;
  std::vector<Pending> queue_;
  std::vector<Pending> in_flight_;
  std::string batch_;
  size_t queued_bytes_ = 0;
  uint64_t bytes_read_ = 0;
  uint64_t bytes_written_ = 0;
  uint64_t last_active_ = 0;
  bool is_reading_ = false;
  bool is_writing_ = false;
  bool is_batching_ = false;
  bool is_shut_down_ = false;
  bool script_wants_input_ = false;
  bool script_awaits_drain_ = false;
};

}  // namespace devir
