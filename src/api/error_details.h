#pragma once

#include <devir/value.h>

namespace devir::inline v1 {

struct Error::Details {
  Kind kind = Kind::kException;
  std::string code;
  std::string name;
  std::string stack;
  Value value;
  int exit_code = 1;
};

}  // namespace devir::inline v1
