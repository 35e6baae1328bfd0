#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>

#include "bindings/zlib/codec.h"
#include "support/c_pointer.h"

namespace devir::zlib {
namespace {

/// lib/ replaces the code with the name of the number.
Failure failure(size_t status) {
  return error("ZSTD_error_GENERIC", ZSTD_getErrorName(status))
      .with("errno", ZSTD_getErrorCode(status));
}

Result<void> check_setting(size_t status) {
  if (ZSTD_isError(status) == 0) return {};
  return error("ERR_ZLIB_INITIALIZATION_FAILED", "Setting parameter failed");
}

class Encoder final : public Codec {
 public:
  Result<void> start(const Settings& settings) {
    if (!context_) return out_of_memory();
    const std::vector<int64_t>& parameters = settings.parameters;
    for (size_t index = 0; index + 1 < parameters.size(); index += 2) {
      DEVIR_TRY(check_setting(
          ZSTD_CCtx_setParameter(context_.get(), static_cast<ZSTD_cParameter>(parameters[index]),
                                 static_cast<int>(parameters[index + 1]))));
    }
    unwritten_ = settings.pledged_size;
    if (unwritten_)
      DEVIR_TRY(check_setting(ZSTD_CCtx_setPledgedSrcSize(context_.get(), *unwritten_)));
    return check_setting(ZSTD_CCtx_loadDictionary(context_.get(), settings.dictionary.data(),
                                                  settings.dictionary.size()));
  }

  Result<Progress> step(ByteView input, MutableByteView output, int flush) override {
    if (is_between_frames_ && input.empty()) return Progress{};
    // zstd forgets the pledge if the first call is the last.
    if (flush == ZSTD_e_end && unwritten_ && *unwritten_ != input.size()) {
      return failure(-static_cast<size_t>(ZSTD_error_srcSize_wrong));
    }
    const auto directive =
        static_cast<ZSTD_EndDirective>(std::clamp<int>(flush, ZSTD_e_continue, ZSTD_e_end));
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{output.data(), output.size(), 0};
    size_t unflushed = 0;
    do {
      unflushed = ZSTD_compressStream2(context_.get(), &to, &from, directive);
      if (ZSTD_isError(unflushed) != 0) return failure(unflushed);
    } while (to.pos < to.size &&
             (from.pos < from.size || (unflushed > 0 && directive != ZSTD_e_continue)));

    is_between_frames_ = directive == ZSTD_e_end && unflushed == 0;
    if (unwritten_) *unwritten_ -= from.pos;
    if (is_between_frames_) unwritten_.reset();
    return Progress{from.pos, to.pos};
  }

 private:
  CPointer<ZSTD_CCtx, ZSTD_freeCCtx> context_{ZSTD_createCCtx()};
  std::optional<uint64_t> unwritten_;
  bool is_between_frames_ = false;
};

class Decoder final : public Codec {
 public:
  Result<void> start(const Settings& settings) {
    if (!context_) return out_of_memory();
    joins_frames_ = settings.joins_members;
    const std::vector<int64_t>& parameters = settings.parameters;
    for (size_t index = 0; index + 1 < parameters.size(); index += 2) {
      DEVIR_TRY(check_setting(
          ZSTD_DCtx_setParameter(context_.get(), static_cast<ZSTD_dParameter>(parameters[index]),
                                 static_cast<int>(parameters[index + 1]))));
    }
    return check_setting(ZSTD_DCtx_loadDictionary(context_.get(), settings.dictionary.data(),
                                                  settings.dictionary.size()));
  }

  Result<Progress> step(ByteView input, MutableByteView output, int flush) override {
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{output.data(), output.size(), 0};
    while (to.pos < to.size && (!has_ended_ || starts_another_frame(input.subspan(from.pos)))) {
      const size_t wanted = ZSTD_decompressStream(context_.get(), &to, &from);
      if (ZSTD_isError(wanted) != 0) return failure(wanted);
      has_ended_ = wanted == 0;
      if (from.pos == from.size) break;
    }
    if (flush == ZSTD_e_end && !has_ended_ && to.pos < to.size) return unexpected_end();
    return Progress{from.pos, to.pos};
  }

 private:
  /// Goes by the first byte of the two magic numbers, since a chunk may end after it.
  [[nodiscard]] bool starts_another_frame(ByteView rest) const {
    if (!joins_frames_ || rest.empty()) return false;
    return rest[0] == (ZSTD_MAGICNUMBER & 0xff) ||
           (rest[0] & 0xf0) == (ZSTD_MAGIC_SKIPPABLE_START & 0xf0);
  }

  CPointer<ZSTD_DCtx, ZSTD_freeDCtx> context_{ZSTD_createDCtx()};
  bool joins_frames_ = true;
  bool has_ended_ = false;
};

template <class T>
Result<std::unique_ptr<Codec>> started(const Settings& settings) {
  auto codec = std::make_unique<T>();
  DEVIR_TRY(codec->start(settings));
  return codec;
}

}  // namespace

Result<std::unique_ptr<Codec>> make_zstd_codec(const SharedSettings& settings) {
  return settings->compresses ? started<Encoder>(*settings) : started<Decoder>(*settings);
}

}  // namespace devir::zlib
