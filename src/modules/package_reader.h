#pragma once

#include <memory>
#include <string>
#include <unordered_map>

#include "modules/file_probe.h"
#include "modules/package.h"

namespace devir::modules {

/// Reads each package.json once.
class PackageReader {
 public:
  explicit PackageReader(Instance& instance)
      : isolate_(instance.isolate()), files_(instance.state<FileProbe>()) {}

  /// The package.json in `directory`, or null if there is none.
  Result<const Package*> in(const std::string& directory);

  /// The nearest package.json at or above `directory`, short of a node_modules folder, or null.
  Result<const Package*> around(const std::string& directory);

 private:
  v8::Isolate* isolate_;
  FileProbe& files_;
  std::unordered_map<std::string, std::unique_ptr<Package>> packages_;
  std::unordered_map<std::string, const Package*> scopes_;
};

}  // namespace devir::modules
