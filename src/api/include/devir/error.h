#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace devir {

/// What every function of the API throws.
class Error : public std::runtime_error {
 public:
  Error(const std::string& message, std::string code)
      : std::runtime_error(message), code_(std::move(code)) {}

  /// Such as "ERR_BAD_OPTION"; empty if the error has none.
  [[nodiscard]] const std::string& code() const { return code_; }

 private:
  std::string code_;
};

}  // namespace devir
