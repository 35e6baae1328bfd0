#include "bindings/fs/awaitable_write.h"
#include "bindings/fs/changes.h"
#include "bindings/fs/content.h"
#include "bindings/fs/folders.h"
#include "bindings/fs/listing.h"
#include "bindings/fs/open_files.h"
#include "bindings/fs/ordering.h"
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

/// With many requests under way the loop's thread is what holds them up, and so an idle pool gets
/// its share even of what the cache could answer.
bool pool_should_help() {
  constexpr size_t kManyRequests = 8;
  static const bool has_other_cores = uv_available_parallelism() > 1;
  Instance& instance = Instance::of(v8::Isolate::GetCurrent());
  if (!has_other_cores || instance.requests().count() < kManyRequests) return false;
  const WorkPool::Statistics pool = instance.shared().pool.statistics();
  return pool.running < pool.threads && pool.queued < kManyRequests * 2;
}

template <auto Shortcut>
constexpr auto kUnlessPoolHelps =
    [](auto&&... arguments) { return pool_should_help() ? std::nullopt : Shortcut(arguments...); };

constexpr Export kExports[] = {
    cached<status_of_path, kUnlessPoolHelps<cached_status_of_path>>("stat"),
    cached<status_of_descriptor, cached_status_of_descriptor>("fstat"),
    blocking<status_of_volume>("statfs"),
    cached<check_access, kIfPathIsCached<true>>("access"),
    cached<exists, kIfPathIsCached<true>>("exists"),
    blocking<read_link>("readlink"),
    cached<real_path, kIfPathIsCached<true>>("realpath"),

    cached<open_file, opens_at_once>("open"),
    cached<close_file, closes_at_once>("close"),
    cached<read_into, cached_read_into>("read"),
    changing<write_part>("write"),
    changing<write_data>("writeData"),
    changing<write_buffers>("writev"),
    function<prepare_write>("prepareWrite"),
    changing<perform_write>("performWrite"),
    function<finish_write>("finishWrite"),
    cached<read_file, kUnlessPoolHelps<cached_read_file>>("readFile"),
    changing<write_file>("writeFile"),
    function<make_cancellation>("makeCancellation"),
    function<cancel>("cancel"),
    function<release_file>("release"),
    function<adopt_file>("adopt"),

    changing<rename_path>("rename"),
    changing<make_link>("link"),
    changing<make_symlink>("symlink"),
    changing<remove_name>("unlink"),
    changing<copy_file>("copyFile"),
    changing<copy_files>("copyFiles"),
    changing<set_mode>("chmod"),
    changing<set_owner>("chown"),
    changing<set_times>("utimes"),
    changing<set_size>("truncate"),
    changing<set_descriptor_mode>("fchmod"),
    changing<set_descriptor_owner>("fchown"),
    changing<set_descriptor_times>("futimes"),
    changing<set_descriptor_size>("ftruncate"),
    blocking<flush_all>("fsync"),
    blocking<flush_data>("fdatasync"),

    changing<make_folder>("mkdir"),
    changing<make_temporary_folder>("mkdtemp"),
    changing<remove_folder>("rmdir"),
    changing<remove_tree>("rm"),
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
