#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/result.h"

namespace devir {

/// An instance's working directory and environment variables: the process's if the instance owns
/// the process, and otherwise a copy that only it sees.
class Environment {
 public:
  explicit Environment(bool owns_process);

  [[nodiscard]] Result<std::string> directory() const;
  Result<void> change_directory(const std::string& path);

  /// Makes a relative path mean to the kernel what it means to the instance, by adding a prefix.
  [[nodiscard]] std::string anchor(std::string path) const;

  [[nodiscard]] std::optional<std::string> variable(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> variable_names() const;
  void set_variable(const std::string& name, const std::string& value);
  void remove_variable(const std::string& name);

 private:
  bool owns_process_;
  std::string directory_;
  std::map<std::string, std::string> variables_;
};

}  // namespace devir
