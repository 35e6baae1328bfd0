#include "bindings/fs/folders.h"

#include <fcntl.h>
#include <uv.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <thread>

#include "bindings/fs/system_call.h"

namespace devir::fs {
namespace {

struct Entry {
  std::string name;
  uint8_t type;  ///< A DT_ constant.
};

constexpr size_t kAllEntries = SIZE_MAX;

/// Leaves errno set if it fails.
FolderStream open_stream(int parent, const char* path, int flags = 0) {
  Descriptor fd(uninterrupted(
      [&] { return openat(parent, path, O_RDONLY | O_DIRECTORY | O_CLOEXEC | flags); }));
  FolderStream stream(fd ? fdopendir(fd.get()) : nullptr);
  if (stream) (void)fd.release();
  return stream;
}

Result<std::vector<Entry>> read_entries(DIR* stream, size_t most, const char* syscall,
                                        std::string_view path) {
  std::vector<Entry> entries;
  while (entries.size() < most) {
    errno = 0;
    const dirent* entry = readdir(stream);  // NOLINT(*-mt-unsafe): no other thread has the stream.
    if (entry == nullptr && errno != 0) return system_error(errno, syscall, path);
    if (entry == nullptr) break;
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;

    uint8_t type = entry->d_type;
    struct stat status{};
    if (type == DT_UNKNOWN &&
        fstatat(dirfd(stream), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
      type = IFTODT(status.st_mode);
    }
    entries.push_back({.name = std::string(name), .type = type});
  }
  return entries;
}

uv_dirent_type_t public_type(uint8_t type) {
  switch (type) {
    case DT_REG:
      return UV_DIRENT_FILE;
    case DT_DIR:
      return UV_DIRENT_DIR;
    case DT_LNK:
      return UV_DIRENT_LINK;
    case DT_FIFO:
      return UV_DIRENT_FIFO;
    case DT_SOCK:
      return UV_DIRENT_SOCKET;
    case DT_CHR:
      return UV_DIRENT_CHAR;
    case DT_BLK:
      return UV_DIRENT_BLOCK;
    default:
      return UV_DIRENT_UNKNOWN;
  }
}

void add_entry(Listing& listing, std::string_view prefix, const Entry& entry) {
  listing.names.append(prefix).append(entry.name).push_back('\0');
  listing.types.push_back(static_cast<char>(public_type(entry.type)));
}

/// `base` and `relative` as `path.join` puts them together.
std::string joined(std::string_view base, std::string_view relative) {
  if (relative.empty()) return std::string(base);
  std::string path = (std::filesystem::path(base) / relative).lexically_normal();
  if (path.ends_with('/')) path.pop_back();
  return path;
}

bool is_folder(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

/// Whether the link `name` in `root/relative` leads to a folder that the walk is not inside of.
bool leads_to_other_folder(const std::string& root, const std::string& relative,
                           const std::string& name) {
  const std::string link = root + '/' + relative + name;
  struct stat target{};
  if (stat(link.c_str(), &target) != 0 || !S_ISDIR(target.st_mode)) return false;
  for (size_t end = root.size(); end != std::string::npos; end = link.find('/', end + 1)) {
    struct stat step{};
    const bool found = stat(link.substr(0, end).c_str(), &step) == 0;
    if (found && step.st_dev == target.st_dev && step.st_ino == target.st_ino) return false;
  }
  return true;
}

/// Returns an errno, or zero. `first_made` gets the outermost folder that it made.
int make_with_parents(const std::string& path, uint32_t mode,
                      std::optional<std::string>& first_made) {
  for (bool has_parents = false;; has_parents = true) {
    if (mkdir(path.c_str(), mode) == 0) {
      if (!first_made) first_made = path;
      return 0;
    }
    const int error = errno;
    if (error != ENOENT) {
      if (is_folder(path)) return 0;
      return error == EEXIST && access(path.c_str(), F_OK) != 0 ? errno : error;
    }
    const size_t slash = path.rfind('/', path.find_last_not_of('/'));
    if (has_parents || slash == std::string::npos || slash == 0) return error;
    if (const int failed = make_with_parents(path.substr(0, slash), mode, first_made))
      return failed;
  }
}

/// Works relative to open folders, so that a link put in a folder's place is never followed.
Result<void> remove_entry(int parent, const Entry& entry, const std::string& shown) {
  const char* name = entry.name.c_str();
  if (entry.type != DT_DIR) {
    if (unlinkat(parent, name, 0) == 0 || errno == ENOENT) return {};
    return system_error(errno, "unlink", shown);
  }

  if (const FolderStream stream = open_stream(parent, name, O_NOFOLLOW)) {
    for (const Entry& child :
         DEVIR_TRY(read_entries(stream.get(), kAllEntries, "scandir", shown))) {
      DEVIR_TRY(remove_entry(dirfd(stream.get()), child, shown + '/' + child.name));
    }
  } else if (errno != ENOENT && errno != EACCES) {
    return system_error(errno, "scandir", shown);
  }
  if (unlinkat(parent, name, AT_REMOVEDIR) == 0 || errno == ENOENT) return {};
  return system_error(errno, "rmdir", shown);
}

bool may_pass(const Failure& failure) {
  constexpr std::array kPassing = {UV_EBUSY, UV_EMFILE, UV_ENFILE, UV_ENOTEMPTY, UV_EPERM};
  const auto status =
      static_cast<int>(std::get<double>(failure.details().properties.front().second));
  return std::ranges::contains(kPassing, status);
}

}  // namespace

Result<std::optional<std::string>> make_folder(const WritablePath& path, uint32_t mode,
                                               bool recursive) {
  std::optional<std::string> first_made;
  if (!recursive) {
    DEVIR_TRY(checked("mkdir", [&] { return mkdir(path.c_str(), mode); }, path));
  } else if (const int error = make_with_parents(path.str(), mode, first_made)) {
    return system_error(error, "mkdir", path.given());
  }
  const size_t anchor = path.str().size() - path.given().size();
  if (first_made && first_made->size() > anchor) first_made->erase(0, anchor);
  return first_made;
}

Result<Content> make_temporary_folder(const WritablePath& pattern, Encoding encoding) {
  std::string made = pattern.str();
  if (mkdtemp(made.data()) == nullptr) return last_error("mkdtemp", pattern);
  return Content::of(std::string_view(made).substr(made.size() - pattern.given().size()), encoding);
}

Result<void> remove_folder(const WritablePath& path) {
  return checked("rmdir", [&] { return rmdir(path.c_str()); }, path);
}

Result<bool> remove_tree(const WritablePath& path, bool recursive, bool may_be_missing,
                         uint32_t retries, uint32_t retry_delay) {
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0) {
    if (may_be_missing && errno == ENOENT) return true;
    return last_error("lstat", path);
  }
  if (S_ISDIR(status.st_mode) && !recursive) return false;

  const Entry root{.name = path.str(), .type = static_cast<uint8_t>(IFTODT(status.st_mode))};
  for (uint64_t tries = 1;; ++tries) {
    Result<void> removed = remove_entry(AT_FDCWD, root, std::string(path.given()));
    if (removed) return true;
    if (!recursive || tries > retries || !may_pass(removed.error()))
      return std::move(removed).error();
    std::this_thread::sleep_for(std::chrono::milliseconds(tries * retry_delay));
  }
}

Result<Listing> list_folder(const ReadablePath& path, Encoding encoding, bool with_types,
                            bool recursive) {
  Listing listing{.encoding = encoding, .with_types = with_types};
  std::vector<std::string> queue(1);  // Relative to `path`; all but the first end in a slash.
  for (size_t next = 0; next < queue.size(); ++next) {
    const std::string relative = std::move(queue[next]);
    std::string shown = joined(path.given(), relative);
    const std::string full = next == 0 ? path.str() : path.str() + '/' + relative;
    const FolderStream stream = open_stream(AT_FDCWD, full.c_str());
    if (!stream) return system_error(errno, "scandir", shown);

    std::vector<Entry> entries =
        DEVIR_TRY(read_entries(stream.get(), kAllEntries, "scandir", shown));
    std::ranges::sort(entries, {}, &Entry::name);
    for (const Entry& entry : entries) {
      add_entry(listing, with_types ? std::string_view() : relative, entry);
      if (!recursive) continue;
      if (entry.type == DT_DIR ||
          (entry.type == DT_LNK && leads_to_other_folder(path.str(), relative, entry.name))) {
        queue.push_back(relative + entry.name + '/');
      }
    }
    if (with_types) listing.folders.emplace_back(std::move(shown), listing.types.size());
  }
  return listing;
}

Result<std::shared_ptr<OpenFolder>> open_folder(const ReadablePath& path) {
  auto folder = std::make_shared<OpenFolder>();
  folder->path = path.given();
  folder->stream = open_stream(AT_FDCWD, path.c_str());
  if (!folder->stream) return last_error("opendir", path);
  return folder;
}

Result<Listing> read_folder(const std::shared_ptr<OpenFolder>& folder, Encoding encoding,
                            uint32_t count) {
  const std::scoped_lock lock(folder->mutex);
  if (!folder->stream) return system_error(EBADF, "readdir", folder->path);
  Listing listing{.encoding = encoding, .with_types = true};
  for (const Entry& entry :
       DEVIR_TRY(read_entries(folder->stream.get(), count, "readdir", folder->path))) {
    add_entry(listing, {}, entry);
  }
  listing.folders.emplace_back(folder->path, listing.types.size());
  return listing;
}

void close_folder(const std::shared_ptr<OpenFolder>& folder) {
  const std::scoped_lock lock(folder->mutex);
  folder->stream.reset();
}

}  // namespace devir::fs
