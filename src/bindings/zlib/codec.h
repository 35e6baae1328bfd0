#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "support/bytes.h"
#include "support/field.h"
#include "support/pinned.h"

namespace devir::zlib {

/// Mirrors lib/internal/zlib/settings.js.
enum class Format : uint8_t {
  kZlib,
  kGzip,
  kRaw,
  kZlibOrGzip,
  kBrotli,
  kZstd,
  kLast = kZstd,
};

struct Settings {
  Format format = Format::kZlib;
  bool compresses = false;
  int level = -1;
  int window_bits = 15;
  int memory_level = 8;
  int strategy = 0;
  Bytes dictionary;
  /// For Brotli and zstd: keys and values in turn.
  std::vector<int64_t> parameters;
  std::optional<uint64_t> pledged_size;
  /// Whether input may hold several gzip members or zstd frames.
  bool joins_members = true;

  static constexpr std::tuple kFields{Field{"format", &Settings::format},
                                      Field{"compresses", &Settings::compresses},
                                      Field{"level", &Settings::level},
                                      Field{"windowBits", &Settings::window_bits},
                                      Field{"memLevel", &Settings::memory_level},
                                      Field{"strategy", &Settings::strategy},
                                      Field{"dictionary", &Settings::dictionary},
                                      Field{"parameters", &Settings::parameters},
                                      Field{"pledgedSrcSize", &Settings::pledged_size},
                                      Field{"joinsMembers", &Settings::joins_members}};

  [[nodiscard]] bool is_deflate() const { return format < Format::kBrotli; }
};

using SharedSettings = std::shared_ptr<const Settings>;

struct Progress {
  size_t consumed = 0;
  size_t produced = 0;
};

/// A compressor or decompressor in the middle of a stream. One thread at a time may use it.
class Codec : Pinned {
 public:
  virtual ~Codec() = default;

  /// Works until the output is full, the input is used up and flushed, or the stream has ended.
  /// `flush` is the library's own constant.
  virtual Result<Progress> step(ByteView input, MutableByteView output, int flush) = 0;

  /// Applies to what is compressed from here on. Only deflate has these.
  virtual void tune(int /*level*/, int /*strategy*/) {}
};

Result<std::unique_ptr<Codec>> make_deflate_codec(const SharedSettings& settings);
Result<std::unique_ptr<Codec>> make_brotli_codec(const SharedSettings& settings);
Result<std::unique_ptr<Codec>> make_zstd_codec(const SharedSettings& settings);

inline Result<std::unique_ptr<Codec>> make_codec(const SharedSettings& settings) {
  if (settings->is_deflate()) return make_deflate_codec(settings);
  return settings->format == Format::kBrotli ? make_brotli_codec(settings)
                                             : make_zstd_codec(settings);
}

/// The same error for every format, as in Node.
inline Failure unexpected_end() {
  constexpr double kBufferError = -5;
  return error("Z_BUF_ERROR", "unexpected end of file").with("errno", kBufferError);
}

}  // namespace devir::zlib
