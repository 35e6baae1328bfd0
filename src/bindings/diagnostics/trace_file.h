#pragma once

#include <deque>
#include <string>

#include "bindings/diagnostics/sites.h"
#include "bindings/diagnostics/trace.h"
#include "support/result.h"

namespace devir::diagnostics {

/// Writes Chrome trace events, or a page that shows them if `path` ends in ".html".
Result<void> write_trace_file(const std::string& path, const Trace::Contents& trace,
                              const std::deque<Site>& sites);

}  // namespace devir::diagnostics
