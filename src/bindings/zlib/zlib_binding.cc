// Compression. Work that is bounded to some tens of microseconds runs on the loop, the rest on the
// pool.

#include <libdeflate.h>

#include "bindings/zlib/whole.h"
#include "engine/wrapper.h"
#include "runtime/blocking.h"

namespace devir {
namespace zlib {
namespace {

constexpr size_t kQuickInput = 4 * 1024;
constexpr size_t kQuickOutput = 64 * 1024;

/// What JavaScript holds of a stream. lib/ leaves it alone while a step is on the pool.
struct Stream {
  SharedSettings settings;
  std::unique_ptr<Codec> codec;  ///< Null once closed.
};

using SharedStream = std::shared_ptr<Stream>;

std::shared_ptr<Settings> prepare(Settings settings) {
  return std::make_shared<Settings>(std::move(settings));
}

Result<SharedStream> open(const std::shared_ptr<Settings>& settings) {
  auto codec = DEVIR_TRY(make_codec(settings));
  return std::make_shared<Stream>(settings, std::move(codec));
}

void close(const SharedStream& stream) {
  stream->codec.reset();
}

void tune(const SharedStream& stream, int level, int strategy) {
  if (stream->codec) stream->codec->tune(level, strategy);
}

Result<std::pair<size_t, size_t>> step(const SharedStream& stream, ByteView input,
                                       MutableByteView output, int flush) {
  if (!stream->codec) return error("ERR_INVALID_STATE", "Invalid state: The stream is closed");
  const Progress progress = DEVIR_TRY(stream->codec->step(input, output, flush));
  return std::pair(progress.consumed, progress.produced);
}

/// Brotli and zstd gather input, and a single byte can set off the work for all of it.
bool is_quick_step(const SharedStream& stream, ByteView input, MutableByteView output,
                   int /*flush*/) {
  if (!stream->settings->is_deflate()) return false;
  return input.size() <= kQuickInput &&
         (stream->settings->compresses || output.size() <= kQuickOutput);
}

Result<Converted> convert(const std::shared_ptr<Settings>& settings, Data input, int flush,
                          size_t limit) {
  return convert_whole(settings, input, flush, limit);
}

bool is_quick_to_start(const Settings& settings) {
  if (settings.is_deflate()) return true;
  if (!settings.dictionary.empty()) return false;
  return settings.format == Format::kZstd && (!settings.compresses || settings.parameters.empty());
}

/// A small input can stand for any amount of output, so this gives up after a little.
std::optional<Result<Converted>> convert_quickly(const std::shared_ptr<Settings>& settings,
                                                 Data input, int flush, size_t limit) {
  if (input.size() > kQuickInput || !is_quick_to_start(*settings)) return std::nullopt;
  Result<Converted> converted =
      invoke_operation(convert, settings, input, flush, std::min(limit, kQuickOutput));
  if (!converted) return std::nullopt;
  return converted;
}

uint32_t crc32(Data data, uint32_t previous) {
  return data.empty() ? previous : libdeflate_crc32(previous, data.data(), data.size());
}

constexpr Export kExports[] = {
    function<prepare>("prepare"),
    function<open>("open"),
    function<close>("close"),
    function<tune>("tune"),
    blocking<step, Lane::kCompute, is_quick_step>("step"),
    blocking<convert, Lane::kCompute, convert_quickly>("convert"),
    function<crc32>("crc32"),
};

}  // namespace
}  // namespace zlib

extern constexpr Binding zlib_binding{zlib::kExports};

}  // namespace devir
