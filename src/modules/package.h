#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace devir::modules {

/// A value inside the "exports" or "imports" of a package.json.
struct Target {
  enum class Kind : uint8_t { kNull, kString, kArray, kObject, kOther };

  Kind kind = Kind::kNull;
  std::string text;               ///< For `kString`, and for `kOther` its JSON.
  std::vector<std::string> keys;  ///< For `kObject`, one for each item.
  std::vector<Target> items;
};

/// What resolution reads of a package.json.
struct Package {
  std::string directory;
  std::optional<std::string> name;
  std::optional<std::string> main;
  std::optional<std::string> type;  ///< "module" or "commonjs"
  Target exports;
  Target imports;

  [[nodiscard]] bool has_exports() const { return exports.kind != Target::Kind::kNull; }
  [[nodiscard]] std::string file() const {
    return directory + (directory == "/" ? "package.json" : "/package.json");
  }
};

}  // namespace devir::modules
