#include "bindings/dns/channel.h"

#include <netdb.h>

#include <ranges>

#include "runtime/blocking.h"

namespace devir::dns {
namespace {

std::vector<Answer> names_of(const hostent& host) {
  std::vector<Answer> answers;
  auto add = [&](const char* name) {
    std::get<2>(answers.emplace_back(ARES_REC_TYPE_PTR, 0, std::vector<RecordField>()))
        .emplace_back(name);
  };
  // A reply's names are all aliases; the first name of a line in the hosts file is not.
  for (char* const* alias = host.h_aliases; *alias != nullptr; ++alias) add(*alias);
  if (answers.empty()) add(host.h_name);
  return answers;
}

}  // namespace

Result<Channel*> Channel::create(Instance& instance, int timeout, int tries, int most_timeout) {
  auto* self = DEVIR_TRY(make_wrapper<Channel>(instance.isolate(), instance));
  ares_options options{};
  options.flags = ARES_FLAG_NOCHECKRESP;  // A refusal is the answer, and no reason to ask again.
  options.timeout = timeout == 0 ? 1 : timeout;  // To c-ares, zero is the default too.
  options.tries = tries;
  options.maxtimeout = most_timeout;
  options.qcache_max_ttl = 0;
  options.sock_state_cb_data = self;
  options.sock_state_cb = [](void* channel, ares_socket_t socket, int readable, int writable) {
    static_cast<Channel*>(channel)->watch_socket(socket, readable != 0, writable != 0);
  };
  const int given = ARES_OPT_FLAGS | ARES_OPT_TIMEOUTMS | ARES_OPT_TRIES | ARES_OPT_MAXTIMEOUTMS |
                    ARES_OPT_QUERY_CACHE | ARES_OPT_SOCK_STATE_CB;
  const int status = ares_init_options(std::out_ptr(self->channel_), &options, given);
  if (status != ARES_SUCCESS) return error("ERR_DNS_INIT_FAILED", ares_strerror(status));
  return self;
}

JsResult Channel::start(auto ask) {
  const auto [id, promise] =
      DEVIR_TRY(instance().requests().open(v8::Undefined(instance().isolate())));
  if (!is_open()) {
    mark_open();
    timer_.open(uv_timer_init, instance().loop(), this);
  }
  ++questions_;
  ask(new Question{.channel = *this, .id = id});
  wait_or_close();
  return promise;
}

void Channel::answer(void* question, Outcome outcome) {
  const std::unique_ptr<Question> asked(static_cast<Question*>(question));
  --asked->channel.questions_;
  // JavaScript must not run, and change the channel, from within c-ares.
  settle_later(asked->channel.instance(), asked->id, std::move(outcome));
}

JsResult Channel::query(const Endpoint& name, uint16_t type) {
  auto on_reply = [](void* question, ares_status_t status, size_t, const ares_dns_record_t* reply) {
    if (status != ARES_SUCCESS) return answer(question, int{status});
    auto answers = answers_of(*reply);
    if (!answers) return answer(question, std::move(answers).error());
    answer(question, Outcome(std::in_place, *std::move(answers)));
  };
  return start([&](Question* question) {
    ares_query_dnsrec(channel_.get(), name.c_str(), ARES_CLASS_IN,
                      static_cast<ares_dns_rec_type_t>(type), on_reply, question, nullptr);
  });
}

JsResult Channel::reverse(const Endpoint& ip) {
  const bool is_v6 = ip.str().contains(':');
  const int family = is_v6 ? AF_INET6 : AF_INET;
  in6_addr address{};
  if (uv_inet_pton(family, ip.c_str(), &address) != 0) return wrong_type("an IP address");

  auto on_reply = [](void* question, int status, int, hostent* host) {
    answer(question, status == ARES_SUCCESS ? Outcome(names_of(*host)) : Outcome(status));
  };
  return start([&](Question* question) {
    ares_gethostbyaddr(channel_.get(), &address, is_v6 ? sizeof(in6_addr) : sizeof(in_addr), family,
                       on_reply, question);
  });
}

std::string Channel::servers() const {
  const CPointer<char, ares_free_string> list(ares_get_servers_csv(channel_.get()));
  return list ? list.get() : "";
}

int Channel::set_servers(const std::vector<Endpoint>& ips, const std::vector<uint16_t>& ports) {
  if (is_open()) return -1;
  std::string list;
  for (const auto& [ip, port] : std::views::zip(ips, ports)) {
    const size_t zone = std::min(ip.str().find('%'), ip.str().size());
    const std::string address = ip.str().substr(0, zone);
    if (!list.empty()) list += ',';
    list += address.contains(':') ? '[' + address + ']' : address;
    list += ':' + std::to_string(port) + ip.str().substr(zone);
  }
  return ares_set_servers_csv(channel_.get(), list.c_str());
}

void Channel::set_local_addresses(const std::string& v4, const std::string& v6) {
  in_addr address4{};
  in6_addr address6{};
  uv_inet_pton(AF_INET, v4.c_str(), &address4);
  uv_inet_pton(AF_INET6, v6.c_str(), &address6);
  ares_set_local_ip4(channel_.get(), ntohl(address4.s_addr));
  ares_set_local_ip6(channel_.get(), address6.s6_addr);
}

void Channel::watch_socket(ares_socket_t socket, bool readable, bool writable) {
  if (!readable && !writable) {
    sockets_.erase(socket);
    return;
  }
  Handle<uv_poll_t>& poll = sockets_[socket];
  // Without a handle the question times out.
  if (!poll && poll.open(uv_poll_init_socket, instance().loop(), this, socket) != 0) return;

  auto on_ready = [](uv_poll_t* handle, int status, int events) {
    uv_os_fd_t ready = -1;
    uv_fileno(reinterpret_cast<uv_handle_t*>(handle), &ready);
    // After an error c-ares finds its cause by trying the socket.
    owner_of<Channel>(handle)->process(ready, status < 0 ? UV_READABLE | UV_WRITABLE : events);
  };
  uv_poll_start(poll.get(), (readable ? UV_READABLE : 0) | (writable ? UV_WRITABLE : 0), on_ready);
}

void Channel::process(ares_socket_t socket, int events) {
  ares_process_fd(channel_.get(), (events & UV_READABLE) != 0 ? socket : ARES_SOCKET_BAD,
                  (events & UV_WRITABLE) != 0 ? socket : ARES_SOCKET_BAD);
  wait_or_close();
}

void Channel::wait_or_close() {
  if (questions_ == 0) return close();
  timeval longest{.tv_sec = 1, .tv_usec = 0};
  timeval storage{};
  const timeval* wait = ares_timeout(channel_.get(), &longest, &storage);
  auto on_due = [](uv_timer_t* timer) { owner_of<Channel>(timer)->process(ARES_SOCKET_BAD, 0); };
  uv_timer_start(timer_.get(), on_due, (wait->tv_sec * 1000) + (wait->tv_usec / 1000) + 1, 0);
}

void Channel::on_close() {
  ares_cancel(channel_.get());
  sockets_.clear();
  timer_.close();
}

}  // namespace devir::dns
