#include "bindings/fs/open_files.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <unordered_map>

#include "bindings/fs/page_cache.h"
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

bool fs::closes_at_once(ReleasedFile file, bool is_idle) {
  if (!is_idle && !file.is_only_request) return false;
  // Closing a file that was written, or one that was removed, makes work for the disk.
  if ((fcntl(file.fd, F_GETFL) & O_ACCMODE) != O_RDONLY) return false;
  const auto found = find_cached(file.fd);
  return found && found->is_regular() && found->status.stx_nlink > 0;
}

Result<void> fs::close_file(ReleasedFile file, bool /*is_idle*/) {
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
  Instance& instance = Instance::of(isolate);
  instance.state<OpenFiles>().remove(fd);
  return fs::ReleasedFile{.fd = fd, .is_only_request = instance.requests().count() == 0};
}

}  // namespace devir
