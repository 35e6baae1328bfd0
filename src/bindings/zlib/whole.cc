// Whole buffers go to libdeflate where it can do the job, and otherwise through a stream's codec.

#include "bindings/zlib/whole.h"

#include <libdeflate.h>
#include <zlib-ng.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "support/c_pointer.h"

namespace devir::zlib {
namespace {

using Compressor = CPointer<libdeflate_compressor, libdeflate_free_compressor>;
using Decompressor = CPointer<libdeflate_decompressor, libdeflate_free_decompressor>;

constexpr size_t kSmallestGuess = 4096;
constexpr size_t kUsualRatio = 6;

Failure too_large(size_t limit) {
  return range_error("ERR_BUFFER_TOO_LARGE",
                     "Cannot create a Buffer larger than " + std::to_string(limit) + " bytes");
}

/// For each level of zlib, the fastest one of libdeflate that compresses about as well.
int equivalent_level(int level) {
  constexpr int kDefault = 6;
  constexpr int kAsGoodAsZlibsBest = 8;
  return level < 0 ? kDefault : std::min(level, kAsGoodAsZlibsBest);
}

/// Making one costs more than a small job does, so each thread keeps its last.
libdeflate_compressor* compressor_for(int level) {
  thread_local Compressor compressor;
  thread_local int its_level = 0;
  if (!compressor || its_level != level) compressor.reset(libdeflate_alloc_compressor(level));
  its_level = level;
  return compressor.get();
}

/// Has the header say what zlib's would: programs compare its bytes.
void label_as_zlib_does(MutableByteView output, const Settings& settings) {
  const bool is_fastest = settings.level == Z_BEST_SPEED;
  const bool is_best = settings.level == Z_BEST_COMPRESSION;
  if (settings.format == Format::kGzip) {
    constexpr uint8_t kUnix = 3;
    output[8] = (is_fastest ? 4 : 0) | (is_best ? 2 : 0);
    output[9] = kUnix;
  } else if (settings.format == Format::kZlib) {
    constexpr std::array<uint8_t, 10> kFlags{0x01, 0x01, 0x5e, 0x5e, 0x5e,
                                             0x5e, 0x9c, 0xda, 0xda, 0xda};
    output[1] = kFlags.at(settings.level < 0 ? 6 : settings.level);
  }
}

std::optional<Converted> compress_directly(const Settings& settings, ByteView input) {
  // libdeflate stores the shortest inputs as they are.
  constexpr size_t kShortest = 64;
  if (input.size() < kShortest || settings.level == 0 || settings.strategy != Z_DEFAULT_STRATEGY)
    return {};
  libdeflate_compressor* compressor = compressor_for(equivalent_level(settings.level));
  Result<Bytes> output = Bytes::allocate(libdeflate_gzip_compress_bound(compressor, input.size()));
  if (compressor == nullptr || !output) return {};

  auto* compress = libdeflate_deflate_compress;
  if (settings.format == Format::kGzip) compress = libdeflate_gzip_compress;
  if (settings.format == Format::kZlib) compress = libdeflate_zlib_compress;
  const size_t size =
      compress(compressor, input.data(), input.size(), output->data(), output->size());
  if (size == 0 || !output->resize(size)) return {};
  label_as_zlib_does(output->span(), settings);
  return Converted(std::move(*output), input.size());
}

/// gzip ends with the size, which is believed as far as deflate could reach it.
size_t guess_inflated_size(ByteView input, bool is_gzip) {
  constexpr size_t kHighestRatio = 1032;
  uint32_t stated = 0;
  if (is_gzip) std::memcpy(&stated, input.last(sizeof stated).data(), sizeof stated);
  if (stated > 0 && stated <= input.size() * kHighestRatio) return stated;
  return std::max(input.size() * kUsualRatio, kSmallestGuess);
}

/// Gives up on anything but one sound member, and leaves it to zlib to say what is wrong.
std::optional<Converted> decompress_directly(const Settings& settings, ByteView input,
                                             size_t limit) {
  thread_local const Decompressor decompressor(libdeflate_alloc_decompressor());
  if (!decompressor || input.size() < sizeof(uint32_t)) return {};
  const bool is_gzip = settings.format == Format::kGzip ||
                       (settings.format == Format::kZlibOrGzip && input[0] == 0x1f);
  auto* decompress = is_gzip ? libdeflate_gzip_decompress_ex : libdeflate_zlib_decompress_ex;
  if (settings.format == Format::kRaw) decompress = libdeflate_deflate_decompress_ex;

  for (size_t room = guess_inflated_size(input, is_gzip);; room *= kUsualRatio) {
    Result<Bytes> output = Bytes::allocate(std::min(room, limit));
    if (!output) return {};
    size_t consumed = 0;
    size_t produced = 0;
    const libdeflate_result result =
        decompress(decompressor.get(), input.data(), input.size(), output->data(), output->size(),
                   &consumed, &produced);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE && room < limit) continue;
    if (result != LIBDEFLATE_SUCCESS || consumed < input.size() || !output->resize(produced))
      return {};
    return Converted(std::move(*output), consumed);
  }
}

Result<Converted> convert_by_steps(const SharedSettings& settings, ByteView input, int flush,
                                   size_t limit) {
  const std::unique_ptr<Codec> codec = DEVIR_TRY(make_codec(settings));
  Bytes output;
  Progress total;
  // With room for the worst case, zstd compresses without a copy of the input.
  const size_t guess =
      settings->compresses ? input.size() + (input.size() / 128) : input.size() * kUsualRatio;
  for (size_t room = guess + kSmallestGuess; total.produced == output.size(); room *= 2) {
    DEVIR_TRY(output.resize(std::min(room, limit + 1)));
    const Progress progress = DEVIR_TRY(
        codec->step(input.subspan(total.consumed), output.span().subspan(total.produced), flush));
    total.consumed += progress.consumed;
    total.produced += progress.produced;
    if (total.produced > limit) return too_large(limit);
  }
  DEVIR_TRY(output.resize(total.produced));
  return Converted(std::move(output), total.consumed);
}

}  // namespace

Result<Converted> convert_whole(const SharedSettings& settings, ByteView input, int flush,
                                size_t limit) {
  if (settings->is_deflate() && settings->dictionary.empty() &&
      settings->window_bits % MAX_WBITS == 0) {
    std::optional<Converted> converted;
    if (!settings->compresses) {
      converted = decompress_directly(*settings, input, limit);
    } else if (flush == Z_FINISH) {
      converted = compress_directly(*settings, input);
    }
    if (converted && converted->first.size() > limit) return too_large(limit);
    if (converted) return std::move(*converted);
  }
  return convert_by_steps(settings, input, flush, limit);
}

}  // namespace devir::zlib
