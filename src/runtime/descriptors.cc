#include "runtime/descriptors.h"

#include <mutex>
#include <unordered_set>

#include "runtime/instance.h"
#include "runtime/output.h"

namespace devir {

struct Descriptors::List {
  std::mutex mutex;
  std::unordered_set<int> numbers;
};

void Descriptors::confine() {
  list_ = std::make_shared<List>();
}

void Descriptors::add(int fd) {
  if (!list_) return;
  const std::scoped_lock lock(list_->mutex);
  list_->numbers.insert(fd);
}

void Descriptors::remove(int fd) {
  if (!list_) return;
  const std::scoped_lock lock(list_->mutex);
  list_->numbers.erase(fd);
}

bool Descriptors::contains(int fd) const {
  if (!list_) return true;
  const std::scoped_lock lock(list_->mutex);
  return list_->numbers.contains(fd);
}

Result<OwnFile> Convert<OwnFile>::from_js(v8::Isolate* isolate, v8::Local<v8::Value> value) {
  const int fd = DEVIR_TRY(devir::from_js<int>(isolate, value));
  Instance& instance = Instance::of(isolate);
  if (instance.state<Descriptors>().contains(fd)) [[likely]]
    return fd;
  return instance.state<Output>().stand_in_for(fd);
}

Result<ChangeableFile> Convert<ChangeableFile>::from_js(v8::Isolate* isolate,
                                                        v8::Local<v8::Value> value) {
  const OwnFile file = DEVIR_TRY(devir::from_js<OwnFile>(isolate, value));
  const Permissions& permissions = Instance::of(isolate).permissions();
  if (file.fd != -1 && !permissions.allows_all(Access::kWrite)) {
    DEVIR_TRY(permissions.check(Access::kWrite, "/proc/self/fd/" + std::to_string(file.fd)));
  }
  return ChangeableFile{file};
}

}  // namespace devir
