#include "api/error_details.h"

namespace devir::inline v1 {

Error::Error(const std::string& message, std::string code, Kind kind)
    : Error(message, Details{.kind = kind, .code = std::move(code)}) {}

Error::Error(const std::string& message, Details details)
    : std::runtime_error(message), details_(std::make_shared<Details>(std::move(details))) {}

Error::~Error() = default;

Error::Kind Error::kind() const {
  return details_->kind;
}

const std::string& Error::code() const {
  return details_->code;
}

const std::string& Error::name() const {
  return details_->name;
}

const std::string& Error::stack() const {
  return details_->stack;
}

Value Error::value() const {
  return details_->value;
}

int Error::exit_code() const {
  return details_->exit_code;
}

}  // namespace devir::inline v1
