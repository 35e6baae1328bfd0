#include "support/result.h"

namespace devir {

Failure::Failure(Type type, std::string_view code, std::string_view message)
    : details_(
          new Details{.type = type, .code = std::string(code), .message = std::string(message)}) {}

void Failure::Delete::operator()(Details* details) const {
  delete details;
}

Failure Failure::with(std::string_view name, std::string_view value) && {
  details_->properties.emplace_back(name, std::string(value));
  return std::move(*this);
}

Failure Failure::with(std::string_view name, double value) && {
  details_->properties.emplace_back(name, value);
  return std::move(*this);
}

Failure error(std::string_view code, std::string_view message) {
  return {Failure::Type::kError, code, message};
}

Failure type_error(std::string_view code, std::string_view message) {
  return {Failure::Type::kTypeError, code, message};
}

Failure range_error(std::string_view code, std::string_view message) {
  return {Failure::Type::kRangeError, code, message};
}

Failure out_of_memory() {
  return range_error("ERR_MEMORY_ALLOCATION_FAILED", "Failed to allocate memory");
}

}  // namespace devir
