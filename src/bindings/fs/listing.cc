#include "bindings/fs/listing.h"

#include <fcntl.h>
#include <uv.h>

#include <algorithm>
#include <bit>
#include <filesystem>

#include "bindings/fs/system_call.h"
#include "support/in_parallel.h"

namespace devir::fs {
namespace {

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

/// By name. The first bytes of each, as a number, decide nearly every comparison.
std::vector<std::pair<uint64_t, const Entry*>> sorted(const std::vector<Entry>& entries) {
  std::vector<std::pair<uint64_t, const Entry*>> order;
  order.reserve(entries.size());
  for (const Entry& entry : entries) {
    uint64_t start = 0;
    entry.name.copy(reinterpret_cast<char*>(&start), sizeof start);
    if constexpr (std::endian::native == std::endian::little) start = std::byteswap(start);
    order.emplace_back(start, &entry);
  }
  std::ranges::sort(order, [](const auto& a, const auto& b) {
    return a.first != b.first ? a.first < b.first : a.second->name < b.second->name;
  });
  return order;
}

/// One folder of a walk.
struct Visit {
  std::string shown;
  Listing listing{};
  /// Relative to the root, each with a slash at its end.
  std::vector<std::string> subfolders;
};

Result<Visit> visit(const ReadablePath& root, const std::string& relative, bool with_types,
                    bool recursive) {
  Visit found{.shown = joined(root.given(), relative)};
  const std::string full = relative.empty() ? root.str() : root.str() + '/' + relative;
  const FolderStream stream = open_stream(AT_FDCWD, full.c_str());
  if (!stream) return system_error(errno, "scandir", found.shown);

  const auto entries = DEVIR_TRY(read_entries(stream.get(), kAllEntries, "scandir", found.shown));
  for (const auto& [start, entry] : sorted(entries)) {
    add_entry(found.listing, with_types ? std::string_view() : relative, *entry);
    if (!recursive) continue;
    if (entry->type == DT_DIR ||
        (entry->type == DT_LNK && leads_to_other_folder(root.str(), relative, entry->name))) {
      found.subfolders.push_back(relative + entry->name + '/');
    }
  }
  return found;
}

}  // namespace

Result<Listing> list_folder(const ReadablePath& path, Encoding encoding, bool with_types,
                            bool recursive) {
  // Starting a thread takes as long as reading a few folders does.
  constexpr size_t kFoldersWorthAThread = 8;

  Listing listing{.encoding = encoding, .with_types = with_types};
  for (std::vector<std::string> level(1); !level.empty();) {
    std::vector<Result<Visit>> visits(level.size());
    in_parallel(level.size(), kFoldersWorthAThread, [&](size_t index) {
      visits[index] = visit(path, level[index], with_types, recursive);
    });

    level.clear();
    for (Result<Visit>& result : visits) {
      Visit found = DEVIR_TRY(result);
      listing.names += found.listing.names;
      listing.types += found.listing.types;
      if (with_types) listing.folders.emplace_back(std::move(found.shown), listing.types.size());
      std::ranges::move(found.subfolders, std::back_inserter(level));
    }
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
