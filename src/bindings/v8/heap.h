#pragma once

#include <v8.h>

#include <string_view>
#include <utility>
#include <vector>

#include "support/bytes.h"

namespace devir::heap {

/// Figures with the names that node:v8 gives them.
using Figures = std::vector<std::pair<std::string_view, size_t>>;

Figures statistics(v8::Isolate* isolate);
Figures code_statistics(v8::Isolate* isolate);
std::vector<std::pair<std::string_view, Figures>> space_statistics(v8::Isolate* isolate);

/// The heap as JSON for Chrome's developer tools, in pieces.
Result<std::vector<Bytes>> take_snapshot(v8::Isolate* isolate, bool with_internals,
                                         bool with_numbers);

}  // namespace devir::heap
