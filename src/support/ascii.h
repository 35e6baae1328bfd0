#pragma once

#include <string>

namespace devir {

/// Lowers A to Z, whatever the locale.
inline std::string to_lower_ascii(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return text;
}

}  // namespace devir
