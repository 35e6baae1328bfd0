#pragma once

#include "bindings/zlib/codec.h"

namespace devir::zlib {

/// The output, and how much of the input it took.
using Converted = std::pair<Bytes, size_t>;

/// Compresses or decompresses all of `input` at once. It fails past `limit` bytes of output.
Result<Converted> convert_whole(const SharedSettings& settings, ByteView input, int flush,
                                size_t limit);

}  // namespace devir::zlib
