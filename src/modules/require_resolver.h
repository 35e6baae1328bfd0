#pragma once

#include <optional>
#include <string>
#include <vector>

#include "modules/import_resolver.h"

namespace devir::modules {

struct RequireSettings {
  std::vector<std::string> extensions;
  std::vector<std::string> conditions;
};

/// Finds the file that a `require` names. Each function gives nothing if there is none.
class RequireResolver {
 public:
  using Found = Result<std::optional<std::string>>;

  RequireResolver(Instance& instance, const RequireSettings& settings, bool keeps_links)
      : instance_(instance),
        files_(instance.state<FileProbe>()),
        packages_(instance.state<PackageReader>()),
        settings_(settings),
        keeps_links_(keeps_links) {}

  /// Tries `request` in the absolute `directory`.
  Found find_in(const std::string& request, const std::string& directory);

  /// Tries what the package of the file `parent` says: its "imports", and its own name.
  Found find_in_own_package(const std::string& request, const std::string& parent);

 private:
  std::optional<std::string> as_file(const std::string& path);
  std::optional<std::string> with_extension(const std::string& path);
  Found as_directory(const std::string& path, const std::string& request);
  Found at_url(const ImportResolver& resolver, const std::string& url, const Package& package);

  Instance& instance_;
  FileProbe& files_;
  PackageReader& packages_;
  const RequireSettings& settings_;
  bool keeps_links_;
};

}  // namespace devir::modules
