// Child processes on the loop, and those that are waited for.

#include "bindings/child_process/run_to_end.h"
#include "bindings/net/socket.h"

namespace devir {
namespace {

class Child final : public Resource {
 public:
  static const WrapperClass kClass;

  explicit Child(Instance& instance) : Resource(instance) {}

  int launch(const Program& program, const Command& command, std::vector<Descriptor>& pipes,
             v8::Local<v8::Function> on_exit) {
    int status = process_.launch(program.str(), command, pipes);
    if (status != 0) return status;
    status = watch_.open(uv_poll_init, instance().loop(), this, process_.descriptor());
    if (status != 0) {
      process_.signal(SIGKILL);
      process_.reap();
      return status;
    }
    on_exit_.set(instance().isolate(), on_exit);
    mark_open();
    return uv_poll_start(watch_.get(), UV_READABLE,
                         [](uv_poll_t* watch, int, int) { owner_of<Child>(watch)->finish(); });
  }

  [[nodiscard]] pid_t id() const { return process_.id(); }
  int kill(int signal) { return process_.signal(signal); }
  void set_ref(bool ref) { watch_.set_ref(ref); }

  [[nodiscard]] std::string_view kind() const override { return "ProcessWrap"; }
  [[nodiscard]] bool keeps_loop_alive() const override { return watch_.keeps_alive(); }

  void Trace(cppgc::Visitor* visitor) const override {
    Resource::Trace(visitor);
    visitor->Trace(on_exit_);
  }

 private:
  void finish() {
    watch_.close();
    const ExitStatus exit = process_.reap();
    on_exit_(instance(), exit.code, exit.signal);
    close();
  }

  void on_close() override {
    watch_.close();
    process_.abandon();
    on_exit_.reset();
  }

  Process process_;
  Handle<uv_poll_t> watch_;
  Callback on_exit_;
};

constexpr Export kMethods[] = {
    method<&Child::id>("id"),
    method<&Child::kill>("kill"),
    method<&Child::set_ref>("setRef"),
};

const WrapperClass Child::kClass{.name = "Process", .methods = kMethods};

/// An instance may have a working directory of its own.
void anchor_directory(Instance& instance, Command& command) {
  if (command.directory.empty() && instance.settings().owns_process) return;
  command.directory =
      instance.environment().anchor(command.directory.empty() ? "." : command.directory);
}

/// Returns the child or a status, and our end of each pipe.
Result<std::tuple<std::variant<int, Child*>, v8::Local<v8::Array>>> spawn(
    Instance& instance, const Program& program, Command command, v8::Local<v8::Function> on_exit) {
  anchor_directory(instance, command);
  v8::Isolate* isolate = instance.isolate();
  auto* child = DEVIR_TRY(make_wrapper<Child>(isolate, instance));
  std::vector<Descriptor> pipes;
  const int status = child->launch(program, command, pipes, on_exit);

  std::vector<Socket*> sockets(pipes.size());
  for (size_t index = 0; index < pipes.size(); ++index) {
    if (!pipes[index]) continue;
    const bool is_channel = command.stdio[index] == Command::kChannel;
    const auto type = is_channel ? Socket::Type::kChannel : Socket::Type::kPipe;
    const auto adopted = DEVIR_TRY(Socket::adopt(instance, type, pipes[index].get()));
    if (!std::holds_alternative<Socket*>(adopted)) continue;
    sockets[index] = std::get<Socket*>(adopted);
    std::ignore = pipes[index].release();
  }
  const auto ends = DEVIR_TRY(to_js(isolate, sockets)).As<v8::Array>();
  if (status != 0) return {{status, ends}};
  return {{child, ends}};
}

Result<RunOutcome> spawn_sync(Instance& instance, const Program& program, Command command,
                              const RunLimits& limits, std::optional<ByteView> input) {
  anchor_directory(instance, command);
  auto outcome = run_to_end(program.str(), command, input.value_or(ByteView()), limits,
                            [&] { return instance.is_stopping(); });
  if (Observer* observer = instance.observer()) observer->on_blocking_call_return();
  return outcome;
}

constexpr Export kExports[] = {
    function<spawn>("spawn"),
    function<spawn_sync>("spawnSync"),
    constant("IGNORE", Command::kIgnore),
    constant("PIPE", Command::kPipe),
    constant("CHANNEL", Command::kChannel),
};

}  // namespace

extern constexpr Binding child_process_binding{kExports};

}  // namespace devir
