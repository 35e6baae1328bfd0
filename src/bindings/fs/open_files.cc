#include "bindings/fs/open_files.h"

#include <sys/stat.h>

#include <unordered_map>

#include "bindings/fs/system_call.h"
#include "runtime/instance.h"

namespace devir {
namespace {

class OpenFiles : Pinned {
 public:
  explicit OpenFiles(Instance& instance) : tracks_(!instance.settings().owns_process) {}

  ~OpenFiles() {
    // A socket or another thread may have closed one, and its number may be someone else's by now.
    for (const auto& [fd, identity] : files_) {
      if (identify(fd) == identity) close(fd);
    }
  }

  void add(int fd) {
    if (tracks_) files_[fd] = identify(fd);
  }
  void remove(int fd) { files_.erase(fd); }

 private:
  using Identity = std::pair<dev_t, ino_t>;

  static Identity identify(int fd) {
    struct stat status{};
    fstat(fd, &status);
    return {status.st_dev, status.st_ino};
  }

  bool tracks_;
  std::unordered_map<int, Identity> files_;
};

}  // namespace

Result<void> fs::close_file(ReleasedFile file) {
  // The descriptor is gone even if a signal interrupts the call.
  if (close(file.fd) != 0 && errno != EINTR) return last_error("close");
  return {};
}

JsResult Convert<Descriptor>::to_js(v8::Isolate* isolate, Descriptor file) {
  Instance::of(isolate).state<OpenFiles>().add(file.get());
  return devir::to_js(isolate, file.release());
}

Result<fs::ReleasedFile> Convert<fs::ReleasedFile>::from_js(v8::Isolate* isolate,
                                                            v8::Local<v8::Value> value) {
  const int fd = DEVIR_TRY(devir::from_js<int>(isolate, value));
  Instance::of(isolate).state<OpenFiles>().remove(fd);
  return fs::ReleasedFile{fd};
}

}  // namespace devir
