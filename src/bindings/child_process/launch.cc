#include "bindings/child_process/launch.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <memory>
#include <ranges>
#include <span>
#include <string_view>
#include <thread>

namespace devir {
namespace {

// Linux 5.3 has these, but the oldest C library that we build on does not name them.
constexpr int kClonePidfd = 0x1000;
constexpr long kPidfdSendSignal = 424;

constexpr size_t kStackSize = 64 * 1024;
constexpr int kStandardCount = 3;

/// All that the child needs, made beforehand: it shares our memory, and so may not allocate.
struct Plan {
  const Command& command;
  std::vector<std::string> paths;
  std::vector<const char*> arguments;  ///< After one free slot, which the shell may take.
  std::vector<const char*> environment;
  std::vector<int> sources;
  int error = 0;
};

std::vector<std::string> candidate_paths(const std::string& program, const Command& command) {
  if (program.contains('/')) return {program};
  constexpr std::string_view kName = "PATH=";
  std::string_view search = "/usr/local/bin:/bin:/usr/bin";
  for (const std::string_view pair : command.environment) {
    if (pair.starts_with(kName)) search = pair.substr(kName.size());
  }
  if (search.empty()) return {program};
  std::vector<std::string> paths;
  for (const auto directory : std::views::split(search, ':')) {
    const std::string prefix(directory.begin(), directory.end());
    paths.push_back(prefix.empty() ? program : prefix + '/' + program);
  }
  return paths;
}

void append_pointers(std::vector<const char*>& pointers, const std::vector<std::string>& strings) {
  for (const std::string& text : strings) pointers.push_back(text.c_str());
  pointers.push_back(nullptr);
}

bool arrange_descriptors(std::span<int> sources) {
  const int count = static_cast<int>(sources.size());
  for (int target = 0; target < count; ++target) {
    int& source = sources[target];
    if (source < 0 && target < kStandardCount) {
      source = open("/dev/null", (target == 0 ? O_RDONLY : O_RDWR) | O_CLOEXEC);
      if (source < 0) return false;
    }
    // Out of the way of the targets, so that none is overwritten before it is used.
    if (source >= 0 && source < count && source != target) {
      source = fcntl(source, F_DUPFD_CLOEXEC, count);
      if (source < 0) return false;
    }
  }
  for (int target = 0; target < count; ++target) {
    const int source = sources[target];
    if (source < 0) continue;
    if ((source == target ? fcntl(target, F_SETFD, 0) : dup2(source, target)) < 0) return false;
    int non_blocking = 0;
    if (target < kStandardCount) ioctl(target, FIONBIO, &non_blocking);
  }
  return true;
}

/// The C library's own functions would change every thread of the parent.
bool change_identity(const Command& command) {
  if (command.user || command.group) syscall(SYS_setgroups, 0, nullptr);
  if (command.group && syscall(SYS_setgid, *command.group) != 0) return false;
  return !command.user || syscall(SYS_setuid, *command.user) == 0;
}

void reset_signals() {
  struct sigaction usual{};
  usual.sa_handler = SIG_DFL;
  for (int number = 1; number < NSIG; ++number) sigaction(number, &usual, nullptr);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

/// Returns only with an errno.
int execute(Plan& plan) {
  auto* const* arguments = const_cast<char* const*>(plan.arguments.data());
  auto* const* environment = const_cast<char* const*>(plan.environment.data());
  bool was_denied = false;
  for (const std::string& path : plan.paths) {
    execve(path.c_str(), arguments + 1, environment);
    if (errno == ENOEXEC) {  // A script without a shebang.
      plan.arguments[0] = "/bin/sh";
      plan.arguments[1] = path.c_str();
      execve(arguments[0], arguments, environment);
    }
    was_denied |= errno == EACCES;
    if (errno != ENOENT && errno != ENOTDIR && errno != EACCES) return errno;
  }
  return was_denied ? EACCES : errno;
}

[[gnu::no_sanitize_address]] int run_child(void* argument) {
  Plan& plan = *static_cast<Plan*>(argument);
  const Command& command = plan.command;
  if (command.is_detached) setsid();
  const bool is_ready = arrange_descriptors(plan.sources) &&
                        (command.directory.empty() || chdir(command.directory.c_str()) == 0) &&
                        change_identity(command);
  if (is_ready) reset_signals();
  plan.error = is_ready ? execute(plan) : errno;
  return EXIT_FAILURE;
}

}  // namespace

int Process::launch(const std::string& program, const Command& command,
                    std::vector<Descriptor>& pipes) {
  Plan plan{.command = command,
            .paths = candidate_paths(program, command),
            .arguments = {nullptr},
            .environment = {},
            .sources = command.stdio};
  if (command.arguments.empty()) plan.arguments.push_back(program.c_str());
  append_pointers(plan.arguments, command.arguments);
  append_pointers(plan.environment, command.environment);

  std::vector<Descriptor> far_ends;
  pipes.resize(plan.sources.size());
  for (auto [source, pipe] : std::views::zip(plan.sources, pipes)) {
    if (source != Command::kPipe && source != Command::kChannel) continue;
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return -errno;
    pipe = Descriptor(ends[0]);
    source = far_ends.emplace_back(ends[1]).get();
  }

  // Unlike fork, this copies no page table, so it takes the same time however large the heap is.
  const auto stack = std::make_unique_for_overwrite<std::byte[]>(kStackSize);
  sigset_t all;
  sigset_t previous;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &previous);
  int descriptor = -1;
  id_ = clone(run_child, stack.get() + kStackSize, CLONE_VM | CLONE_VFORK | kClonePidfd | SIGCHLD,
              &plan, &descriptor);
  const int error = id_ < 0 ? errno : plan.error;
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  descriptor_ = Descriptor(descriptor);
  if (id_ > 0 && error != 0) reap();
  return -error;
}

int Process::signal(int number) const {
  if (!descriptor_) return -ESRCH;
  return syscall(kPidfdSendSignal, descriptor_.get(), number, nullptr, 0) == 0 ? 0 : -errno;
}

ExitStatus Process::reap() {
  int status = 0;
  const pid_t reaped = uninterrupted([&] { return waitpid(id_, &status, 0); });
  descriptor_ = Descriptor();
  // A host that ignores SIGCHLD has the kernel discard the status.
  if (reaped < 0) return {.code = -errno, .signal = 0};
  if (WIFSIGNALED(status)) return {.code = 0, .signal = WTERMSIG(status)};
  return {.code = WEXITSTATUS(status), .signal = 0};
}

void Process::abandon() {
  if (!descriptor_) return;
  descriptor_ = Descriptor();
  if (waitpid(id_, nullptr, WNOHANG) != 0) return;
  try {
    std::thread([id = id_] { uninterrupted([&] { return waitpid(id, nullptr, 0); }); }).detach();
  } catch (const std::system_error&) {  // NOLINT(*-empty-catch): a zombie beats an abort.
  }
}

}  // namespace devir
