#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/result.h"

namespace devir {

/// An instance's working directory and environment variables. Each is the process's until it is
/// replaced by one of the instance's own. Copies share both, across threads too.
class Environment {
 public:
  using Variables = std::map<std::string, std::string>;

  /// `directory` is absolute.
  void use_own_directory(std::string directory);
  void use_own_variables(Variables variables);

  [[nodiscard]] Result<std::string> directory() const;
  Result<void> change_directory(const std::string& path);

  /// Makes a relative path mean to the kernel what it means to the instance, by adding a prefix.
  [[nodiscard]] std::string anchor(std::string path) const;

  [[nodiscard]] std::optional<std::string> variable(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> variable_names() const;
  [[nodiscard]] Variables variables() const;
  void set_variable(const std::string& name, const std::string& value);
  void remove_variable(const std::string& name);

 private:
  template <class T>
  struct Locked;

  std::shared_ptr<Locked<std::string>> directory_;
  std::shared_ptr<Locked<Variables>> variables_;
};

}  // namespace devir
