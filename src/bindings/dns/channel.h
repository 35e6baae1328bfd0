#pragma once

#include <ares.h>

#include <unordered_map>

#include "bindings/dns/records.h"
#include "runtime/guarded.h"
#include "runtime/resource.h"
#include "support/c_pointer.h"

namespace devir::dns {

/// A c-ares channel on the instance's loop. It is open only while it waits for a reply, so an idle
/// one has no handle and can be collected. Statuses are those of c-ares.
class Channel final : public Resource {
 public:
  static const WrapperClass kClass;

  explicit Channel(Instance& instance) : Resource(instance) {}

  /// Times are in milliseconds; a `timeout` of -1 and a `most_timeout` of 0 leave the defaults.
  static Result<Channel*> create(Instance& instance, int timeout, int tries, int most_timeout);

  // These return a promise of the answers, or of a status.
  JsResult query(const Endpoint& name, uint16_t type);
  JsResult reverse(const Endpoint& ip);

  void cancel() { close(); }

  /// Each is "ADDRESS:PORT", with an IPv6 address in brackets, and commas separate them.
  [[nodiscard]] std::string servers() const;
  int set_servers(const std::vector<Endpoint>& ips, const std::vector<uint16_t>& ports);
  void set_local_addresses(const std::string& v4, const std::string& v6);

  [[nodiscard]] std::string_view kind() const override { return "ChannelWrap"; }
  [[nodiscard]] bool keeps_loop_alive() const override { return false; }  // Its requests do.

 private:
  using Outcome = Result<std::variant<int, std::vector<Answer>>>;

  struct Question {
    Channel& channel;
    Requests::Id id;
  };

  /// Calls `ask(question)`, which must lead to one `answer(question, ...)`.
  JsResult start(auto ask);
  static void answer(void* question, Outcome outcome);

  void watch_socket(ares_socket_t socket, bool readable, bool writable);
  void process(ares_socket_t socket, int events);
  void wait_or_close();
  void on_close() override;

  CPointer<ares_channel_t, ares_destroy> channel_;
  std::unordered_map<ares_socket_t, Handle<uv_poll_t>> sockets_;
  Handle<uv_timer_t> timer_;
  size_t questions_ = 0;
};

}  // namespace devir::dns
