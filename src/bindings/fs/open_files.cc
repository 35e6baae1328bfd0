#include "bindings/fs/open_files.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/statfs.h>

#include <unordered_map>

#include "bindings/fs/page_cache.h"
#include "bindings/fs/system_call.h"
#include "runtime/descriptors.h"
#include "runtime/instance.h"

namespace devir {
namespace {

/// The runtime's own descriptors have no name in any folder, and none was inherited.
bool is_internal(int fd, bool counts_sockets) {
  struct stat status{};
  if (fd <= STDERR_FILENO || fstat(fd, &status) != 0) return false;
  if ((fcntl(fd, F_GETFD) & FD_CLOEXEC) == 0) return false;
  if (S_ISSOCK(status.st_mode)) return counts_sockets;
  if (status.st_blocks > 0) return false;
  struct statfs volume{};
  return fstatfs(fd, &volume) == 0 &&
         (volume.f_type == PIPEFS_MAGIC || volume.f_type == ANON_INODE_FS_MAGIC);
}

class OpenFiles : Pinned {
 public:
  explicit OpenFiles(Instance& instance)
      : closes_rest_(!instance.settings().owns_process), usable_(instance.state<Descriptors>()) {}

  ~OpenFiles() {
    if (!closes_rest_) return;
    // A socket or another thread may have closed one, and its number may be someone else's by now.
    for (const auto& [fd, identity] : files_) {
      if (!usable_.contains(fd) || identify(fd) != identity) continue;
      usable_.remove(fd);
      close(fd);
    }
  }

  void add(int fd) {
    files_[fd] = closes_rest_ ? identify(fd) : Identity();
    usable_.add(fd);
  }
  bool remove(int fd) { return files_.erase(fd) > 0; }
  [[nodiscard]] bool has(int fd) const { return files_.contains(fd); }

 private:
  using Identity = std::pair<dev_t, ino_t>;

  static Identity identify(int fd) {
    struct stat status{};
    fstat(fd, &status);
    return {status.st_dev, status.st_ino};
  }

  bool closes_rest_;
  Descriptors usable_;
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

Result<fs::FileNumber> Convert<fs::FileNumber>::from_js(v8::Isolate* isolate,
                                                        v8::Local<v8::Value> value) {
  const int fd = DEVIR_TRY(devir::from_js<OwnFile>(isolate, value));
  const bool is_usable =
      Instance::of(isolate).state<OpenFiles>().has(fd) || !is_internal(fd, false);
  return fs::FileNumber{is_usable ? fd : -1};
}

Result<fs::ReleasedFile> Convert<fs::ReleasedFile>::from_js(v8::Isolate* isolate,
                                                            v8::Local<v8::Value> value) {
  int fd = DEVIR_TRY(devir::from_js<int>(isolate, value));
  Instance& instance = Instance::of(isolate);
  // The standard descriptors of a confined instance are only lent to it.
  auto& own = instance.state<Descriptors>();
  if (own.is_confined() && (fd <= STDERR_FILENO || !own.contains(fd))) fd = -1;
  own.remove(fd);
  const bool is_usable = instance.state<OpenFiles>().remove(fd) || !is_internal(fd, true);
  return fs::ReleasedFile{.fd = is_usable ? fd : -1,
                          .is_only_request = instance.requests().count() == 0};
}

}  // namespace devir
