#pragma once

// Looks a subpath up in a package's "exports" or "imports", without touching the file system.

#include <span>
#include <string>
#include <string_view>

#include "modules/package.h"
#include "support/result.h"

namespace devir::modules {

/// Who is asking.
struct Importer {
  /// Those that match beside "default", such as "node" and "import".
  std::span<const std::string> conditions;
  /// The importing file, for errors. It may be empty.
  std::string name;

  [[nodiscard]] std::string mention() const { return name.empty() ? "" : " imported from " + name; }
};

/// A bare specifier taken apart: "@a/b/c" is "@a/b" and "./c", and "a" is "a" and ".".
struct PackageSpecifier {
  std::string name;
  std::string subpath;

  /// Nothing if the name is not one that a package can have.
  static std::optional<PackageSpecifier> parse(std::string_view specifier);
};

/// Gives a URL relative to the package's folder, which starts with "./".
Result<std::string> find_export(const Package& package, const std::string& subpath,
                                const Importer& importer);

/// As `find_export`, but the result may also be a bare specifier. `package` may be null.
Result<std::string> find_import(const Package* package, const std::string& specifier,
                                const Importer& importer);

[[gnu::cold]] Failure invalid_specifier(std::string_view specifier, const std::string& reason,
                                        const Importer& importer);

}  // namespace devir::modules
