// What the process is, and what it uses.

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>

#include "bindings/process/ownership.h"
#include "engine/function.h"
#include "loop/system_error.h"
#include "runtime/guarded.h"
#include "runtime/resource.h"
#include "support/read_file.h"

namespace devir {
namespace {

std::optional<std::string> executable() {
  std::array<char, PATH_MAX> path{};
  size_t size = path.size();
  if (uv_exepath(path.data(), &size) != 0) return std::nullopt;
  return std::string(path.data(), size);
}

int32_t own_id() {
  return getpid();
}

int32_t parent_id() {
  return getppid();
}

void set_title(Instance& instance, const std::string& title) {
  if (instance.settings().owns_process) uv_set_process_title(title.c_str());
}

/// umask(2) cannot read the mask without changing it, which other threads would see.
Result<uint32_t> read_umask() {
  const auto status = read_whole_file("/proc/self/status");
  if (!status) return system_error(ENOSYS, "umask");
  constexpr std::string_view kLabel = "\nUmask:";
  const std::string text(as_text(status->view()));
  const size_t place = text.find(kLabel);
  if (place == std::string::npos) return system_error(ENOSYS, "umask");
  return std::strtoul(text.c_str() + place + kLabel.size(), nullptr, 8);
}

Result<uint32_t> set_umask(Instance& instance, uint32_t mask) {
  DEVIR_TRY(require_ownership(instance, "Setting process.umask()"));
  return umask(mask);
}

Result<void> abort_process(Instance& instance) {
  DEVIR_TRY(require_ownership(instance, "process.abort()"));
  std::abort();
}

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

Result<void> replace_process(Instance& instance, const Program& program,
                             std::vector<std::string> arguments,
                             std::vector<std::string> variables) {
  DEVIR_TRY(require_ownership(instance, "Calling process.execve"));
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) fcntl(fd, F_SETFD, 0);
  execve(program.c_str(), null_terminated(arguments).data(), null_terminated(variables).data());
  return system_error(errno, "execve", program.str());
}

Result<size_t> resident_size() {
  size_t size = 0;
  if (const int status = uv_resident_set_memory(&size); status != 0) {
    return system_error(status, "uv_resident_set_memory");
  }
  return size;
}

auto heap_usage(v8::Isolate* isolate) {
  v8::HeapStatistics heap;
  isolate->GetHeapStatistics(&heap);
  return std::tuple(heap.total_heap_size(), heap.used_heap_size(), heap.external_memory(),
                    heap.heap_size_limit());
}

Result<std::vector<uint64_t>> resource_usage(bool of_this_thread) {
  uv_rusage_t use{};
  const int status = of_this_thread ? uv_getrusage_thread(&use) : uv_getrusage(&use);
  if (status != 0) return system_error(status, "uv_getrusage");
  auto microseconds = [](uv_timeval_t time) -> uint64_t {
    return (time.tv_sec * 1'000'000) + time.tv_usec;
  };
  return std::vector{microseconds(use.ru_utime),
                     microseconds(use.ru_stime),
                     use.ru_maxrss,
                     use.ru_ixrss,
                     use.ru_idrss,
                     use.ru_isrss,
                     use.ru_minflt,
                     use.ru_majflt,
                     use.ru_nswap,
                     use.ru_inblock,
                     use.ru_oublock,
                     use.ru_msgsnd,
                     use.ru_msgrcv,
                     use.ru_nsignals,
                     use.ru_nvcsw,
                     use.ru_nivcsw};
}

auto active_resources(Instance& instance) {
  std::vector<std::tuple<std::string_view, Resource*>> active;
  for (const auto& resource : instance.resources().entries()) {
    if (resource->keeps_loop_alive()) active.emplace_back(resource->kind(), resource.Get());
  }
  return active;
}

size_t request_count(Instance& instance) {
  return instance.requests().count();
}

constexpr Export kExports[] = {
    function<executable>("executable"),
    function<own_id>("ownId"),
    function<parent_id>("parentId"),
    function<set_title>("setTitle"),
    function<read_umask>("readUmask"),
    function<set_umask>("setUmask"),
    function<abort_process>("abort"),
    function<replace_process>("replace"),
    function<resident_size>("residentSize"),
    function<heap_usage>("heapUsage"),
    function<uv_get_constrained_memory>("constrainedMemory"),
    function<uv_get_available_memory>("availableMemory"),
    function<resource_usage>("resourceUsage"),
    function<active_resources>("activeResources"),
    function<request_count>("requestCount"),
};

}  // namespace

extern constexpr Binding process_binding{kExports};

}  // namespace devir
