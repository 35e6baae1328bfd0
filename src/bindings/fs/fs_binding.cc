#include "bindings/fs/changes.h"
#include "bindings/fs/content.h"
#include "bindings/fs/folders.h"
#include "bindings/fs/open_files.h"
#include "bindings/fs/status.h"
#include "engine/wrapper.h"
#include "runtime/blocking.h"

namespace devir::fs {
namespace {

std::shared_ptr<Cancellation> make_cancellation() {
  return std::make_shared<Cancellation>(false);
}

void cancel(const std::shared_ptr<Cancellation>& cancellation) {
  *cancellation = true;
}

/// For a file that goes to another thread, where its number stays usable.
void release_file(Instance& instance, ReleasedFile file) {
  if (file.fd != -1) instance.state<Descriptors>().add(file.fd);
}

Descriptor adopt_file(OwnFile fd) {
  return Descriptor(fd);
}

constexpr Lane kFile = Lane::kFile;

constexpr Export kExports[] = {
    blocking<status_of_path, kFile, cached_status_of_path>("stat"),
    blocking<status_of_descriptor, kFile, cached_status_of_descriptor>("fstat"),
    blocking<status_of_volume>("statfs"),
    blocking<check_access, kFile, kIfPathIsCached<true>>("access"),
    blocking<exists, kFile, kIfPathIsCached<true>>("exists"),
    blocking<read_link>("readlink"),
    blocking<real_path, kFile, kIfPathIsCached<true>>("realpath"),

    blocking<open_file, kFile, opens_at_once>("open"),
    blocking<close_file, kFile, closes_at_once>("close"),
    blocking<read_into, kFile, cached_read_into>("read"),
    blocking<write_part>("write"),
    blocking<write_data>("writeData"),
    blocking<write_buffers>("writev"),
    blocking<read_file, kFile, cached_read_file>("readFile"),
    blocking<write_file>("writeFile"),
    function<make_cancellation>("makeCancellation"),
    function<cancel>("cancel"),
    function<release_file>("release"),
    function<adopt_file>("adopt"),

    blocking<rename_path>("rename"),
    blocking<make_link>("link"),
    blocking<make_symlink>("symlink"),
    blocking<remove_name>("unlink"),
    blocking<copy_file>("copyFile"),
    blocking<copy_files>("copyFiles"),
    blocking<set_mode>("chmod"),
    blocking<set_owner>("chown"),
    blocking<set_times>("utimes"),
    blocking<set_size>("truncate"),
    blocking<set_descriptor_mode>("fchmod"),
    blocking<set_descriptor_owner>("fchown"),
    blocking<set_descriptor_times>("futimes"),
    blocking<set_descriptor_size>("ftruncate"),
    blocking<flush_all>("fsync"),
    blocking<flush_data>("fdatasync"),

    blocking<make_folder>("mkdir"),
    blocking<make_temporary_folder>("mkdtemp"),
    blocking<remove_folder>("rmdir"),
    blocking<remove_tree>("rm"),
    blocking<list_folder>("readdir"),
    blocking<open_folder>("openFolder"),
    blocking<read_folder>("readFolder"),
    function<close_folder>("closeFolder"),

    // The flags whose numbers differ between processors.
    constant("O_DIRECTORY", O_DIRECTORY),
    constant("O_NOFOLLOW", O_NOFOLLOW),
    constant("O_DIRECT", O_DIRECT),
};

}  // namespace
}  // namespace devir::fs

namespace devir {

extern constexpr Binding fs_binding{fs::kExports};

}  // namespace devir
