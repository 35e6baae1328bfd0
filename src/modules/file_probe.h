#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>

#include "runtime/instance.h"

namespace devir::modules {

enum class FileKind : uint8_t { kMissing, kFile, kDirectory };

/// Looks at the file system for resolution. What the instance may not read counts as missing.
/// It remembers the folders that it has found, and nothing that it has missed.
class FileProbe {
 public:
  explicit FileProbe(Instance& instance) : instance_(instance) {}

  FileKind kind_of(const std::string& path);
  bool is_file(const std::string& path) { return kind_of(path) == FileKind::kFile; }
  bool is_directory(const std::string& path);

  /// Without symbolic links. `path` is absolute and exists.
  std::string real_path(const std::string& path);

  /// Nothing if the file cannot be read.
  std::optional<Bytes> read(const std::string& path);

  /// Fails if the instance may not read `path`.
  Result<void> check_access(const std::string& path);

 private:
  const std::string& real_directory(const std::string& path);

  Instance& instance_;
  std::unordered_map<std::string, std::string> real_directories_;
  /// The last file that `kind_of` found to be no link, which spares `real_path` a system call.
  std::string last_plain_file_;
};

}  // namespace devir::modules
