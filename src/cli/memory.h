#pragma once

namespace devir::cli {

/// Sets the process's memory up for running JavaScript. A host makes these choices for itself.
void tune_process_memory();

}  // namespace devir::cli
