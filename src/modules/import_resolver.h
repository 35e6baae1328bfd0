#pragma once

#include <string>

#include "modules/package_reader.h"
#include "modules/package_targets.h"

namespace devir::modules {

/// Finds what an `import` names.
class ImportResolver {
 public:
  ImportResolver(Instance& instance, Importer importer)
      : instance_(instance),
        files_(instance.state<FileProbe>()),
        packages_(instance.state<PackageReader>()),
        importer_(std::move(importer)) {}

  /// The URL of the module. A file is known to exist.
  Result<std::string> resolve(const std::string& specifier, const std::string& parent_url,
                              bool keeps_links);

  // These give a URL that may lead nowhere.
  Result<std::string> locate_export(const Package& package, const std::string& subpath);
  Result<std::string> locate_import(const std::string& specifier, const std::string& directory);

  /// The path in a file URL, which may hide no separator in an escape.
  Result<std::string> path_in(const std::string& url) const;

 private:
  Result<std::string> locate(const std::string& specifier, const std::string& parent_url);
  Result<std::string> locate_package(const std::string& specifier, const std::string& directory);
  Result<std::string> locate_main(const std::string& directory, const Package* package);

  Instance& instance_;
  FileProbe& files_;
  PackageReader& packages_;
  Importer importer_;
};

}  // namespace devir::modules
