// Streams of deflate, bare or inside zlib or gzip, by zlib-ng.

#include <zlib-ng.h>

#include <algorithm>

#include "bindings/zlib/codec.h"

namespace devir::zlib {
namespace {

constexpr uint8_t kGzipFirstByte = 0x1f;

const char* name_of(int status) {
  switch (status) {
    case Z_NEED_DICT:
      return "Z_NEED_DICT";
    case Z_DATA_ERROR:
      return "Z_DATA_ERROR";
    case Z_MEM_ERROR:
      return "Z_MEM_ERROR";
    default:
      return "Z_STREAM_ERROR";
  }
}

Failure failure(int status, const char* message) {
  return error(name_of(status), message == nullptr ? zng_zError(status) : message)
      .with("errno", status);
}

/// zlib takes the format as part of this number.
int window_code(const Settings& settings) {
  const int bits = settings.window_bits;
  switch (settings.format) {
    case Format::kGzip:
      return bits + 16;
    case Format::kZlibOrGzip:
      return bits + 32;
    case Format::kRaw:
      return bits == 0 ? -MAX_WBITS : -std::max(bits, settings.compresses ? 9 : 8);
    default:
      return bits;
  }
}

/// zlib-ng's fastest levels compress less than zlib's do, and each one's next about as much.
int equivalent_level(int level) {
  return level >= 1 && level <= 3 ? level + 1 : level;
}

/// What both directions share. It takes its memory at the first step, which may be on the pool.
class ZlibCodec : public Codec {
 public:
  explicit ZlibCodec(SharedSettings settings) : settings_(std::move(settings)) {}

  Result<Progress> step(ByteView input, MutableByteView output, int flush) final {
    if (stream_.state == nullptr) {
      if (const int status = start(); status != Z_OK) return failure(status, nullptr);
    }
    // zlib counts in 32 bits.
    Progress progress;
    for (bool goes_on = true; goes_on;) {
      const size_t input_left = input.size() - progress.consumed;
      const size_t output_left = output.size() - progress.produced;
      const uint32_t offered = std::min<size_t>(input_left, UINT32_MAX);
      const uint32_t room = std::min<size_t>(output_left, UINT32_MAX);
      stream_.next_in = input.data() + progress.consumed;
      stream_.avail_in = offered;
      stream_.next_out = output.data() + progress.produced;
      stream_.avail_out = room;
      DEVIR_TRY(advance(offered < input_left ? Z_NO_FLUSH : flush));
      progress.consumed += offered - stream_.avail_in;
      progress.produced += room - stream_.avail_out;
      goes_on = stream_.avail_out == 0 ? room < output_left
                                       : stream_.avail_in == 0 && offered < input_left;
    }
    return progress;
  }

 protected:
  virtual int start() = 0;
  virtual Result<void> advance(int flush) = 0;

  [[nodiscard]] const Settings& settings() const { return *settings_; }
  zng_stream& stream() { return stream_; }

 private:
  SharedSettings settings_;
  zng_stream stream_{};
};

class Deflater final : public ZlibCodec {
 public:
  using ZlibCodec::ZlibCodec;
  ~Deflater() override { zng_deflateEnd(&stream()); }

  void tune(int level, int strategy) override { wanted_ = {equivalent_level(level), strategy}; }

 private:
  int start() override {
    const Settings& chosen = settings();
    const int status = zng_deflateInit2(&stream(), equivalent_level(chosen.level), Z_DEFLATED,
                                        window_code(chosen), chosen.memory_level, chosen.strategy);
    if (status != Z_OK || chosen.dictionary.empty() || chosen.format == Format::kGzip)
      return status;
    return zng_deflateSetDictionary(&stream(), chosen.dictionary.data(), chosen.dictionary.size());
  }

  Result<void> advance(int flush) override {
    if (wanted_) apply_tuning();
    if (stream().avail_out == 0) return {};
    const int status = zng_deflate(&stream(), flush);
    if (status == Z_OK || status == Z_STREAM_END || status == Z_BUF_ERROR) return {};
    return failure(status, stream().msg);
  }

  /// The change ends a block, so it waits for a step, where there is room for output.
  void apply_tuning() {
    const uint32_t waiting = std::exchange(stream().avail_in, 0);
    if (zng_deflateParams(&stream(), wanted_->first, wanted_->second) != Z_BUF_ERROR)
      wanted_.reset();
    stream().avail_in = waiting;
  }

  std::optional<std::pair<int, int>> wanted_;
};

class Inflater final : public ZlibCodec {
 public:
  using ZlibCodec::ZlibCodec;
  ~Inflater() override { zng_inflateEnd(&stream()); }

 private:
  int start() override {
    const int status = zng_inflateInit2(&stream(), window_code(settings()));
    const bool needs_dictionary =
        settings().format == Format::kRaw && !settings().dictionary.empty();
    return status == Z_OK && needs_dictionary ? load_dictionary() : status;
  }

  int load_dictionary() {
    const Bytes& dictionary = settings().dictionary;
    return zng_inflateSetDictionary(&stream(), dictionary.data(), dictionary.size());
  }

  /// Zeros after a member are padding.
  bool starts_another_member() {
    return has_members_ && stream().avail_in > 0 && *stream().next_in != 0;
  }

  Result<void> advance(int flush) override {
    if (stream().total_in == 0 && stream().avail_in > 0) {
      has_members_ = settings().joins_members && settings().format != Format::kRaw &&
                     *stream().next_in == kGzipFirstByte;
    }
    while (!has_ended_ || starts_another_member()) {
      if (has_ended_) zng_inflateReset(&stream());
      const int status = zng_inflate(&stream(), Z_SYNC_FLUSH);
      has_ended_ = status == Z_STREAM_END;
      if (status == Z_NEED_DICT) {
        if (settings().dictionary.empty()) return failure(status, "Missing dictionary");
        if (load_dictionary() != Z_OK) return failure(status, "Bad dictionary");
      } else if (status == Z_OK || status == Z_BUF_ERROR) {
        if (flush == Z_FINISH && stream().avail_out > 0) return unexpected_end();
        break;
      } else if (!has_ended_) {
        return failure(status, stream().msg);
      }
    }
    return {};
  }

  bool has_members_ = false;
  bool has_ended_ = false;
};

}  // namespace

Result<std::unique_ptr<Codec>> make_deflate_codec(const SharedSettings& settings) {
  if (settings->compresses) return std::make_unique<Deflater>(settings);
  return std::make_unique<Inflater>(settings);
}

}  // namespace devir::zlib
