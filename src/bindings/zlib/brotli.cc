#include <brotli/decode.h>
#include <brotli/encode.h>

#include "bindings/zlib/codec.h"
#include "support/c_pointer.h"

namespace devir::zlib {
namespace {

Failure initialization_failed() {
  return error("ERR_ZLIB_INITIALIZATION_FAILED", "Initialization failed");
}

/// What is left of a step's input and output, in the form that Brotli moves along.
struct Cursor {
  Cursor(ByteView input, MutableByteView output)
      : input_left(input.size()),
        next_input(input.data()),
        output_left(output.size()),
        next_output(output.data()) {}

  size_t input_left;
  const uint8_t* next_input;
  size_t output_left;
  uint8_t* next_output;
};

class Encoder final : public Codec {
 public:
  explicit Encoder(SharedSettings settings) : settings_(std::move(settings)) {}

  bool start() {
    if (!state_) return false;
    const std::vector<int64_t>& parameters = settings_->parameters;
    for (size_t index = 0; index + 1 < parameters.size(); index += 2) {
      const auto key = static_cast<BrotliEncoderParameter>(parameters[index]);
      if (BrotliEncoderSetParameter(state_.get(), key, parameters[index + 1]) == 0) return false;
    }
    const Bytes& words = settings_->dictionary;
    if (words.empty()) return true;
    dictionary_.reset(BrotliEncoderPrepareDictionary(BROTLI_SHARED_DICTIONARY_RAW, words.size(),
                                                     words.data(), BROTLI_MAX_QUALITY, nullptr,
                                                     nullptr, nullptr));
    return dictionary_ &&
           BrotliEncoderAttachPreparedDictionary(state_.get(), dictionary_.get()) != 0;
  }

  Result<Progress> step(ByteView input, MutableByteView output, int flush) override {
    if (flush < 0 || flush > BROTLI_OPERATION_EMIT_METADATA) flush = BROTLI_OPERATION_FLUSH;
    Cursor at(input, output);
    do {
      if (BrotliEncoderCompressStream(state_.get(), static_cast<BrotliEncoderOperation>(flush),
                                      &at.input_left, &at.next_input, &at.output_left,
                                      &at.next_output, nullptr) == 0) {
        return error("ERR_BROTLI_COMPRESSION_FAILED", "Compression failed").with("errno", -1);
      }
    } while (at.input_left > 0 && at.output_left > 0);
    return Progress{input.size() - at.input_left, output.size() - at.output_left};
  }

 private:
  SharedSettings settings_;
  CPointer<BrotliEncoderPreparedDictionary, BrotliEncoderDestroyPreparedDictionary> dictionary_;
  CPointer<BrotliEncoderState, BrotliEncoderDestroyInstance> state_{
      BrotliEncoderCreateInstance(nullptr, nullptr, nullptr)};
};

class Decoder final : public Codec {
 public:
  explicit Decoder(SharedSettings settings) : settings_(std::move(settings)) {}

  bool start() {
    if (!state_) return false;
    const std::vector<int64_t>& parameters = settings_->parameters;
    for (size_t index = 0; index + 1 < parameters.size(); index += 2) {
      if (parameters[index] > BROTLI_DECODER_PARAM_LARGE_WINDOW) return false;
      const auto key = static_cast<BrotliDecoderParameter>(parameters[index]);
      if (BrotliDecoderSetParameter(state_.get(), key, parameters[index + 1]) == 0) return false;
    }
    const Bytes& words = settings_->dictionary;
    return words.empty() ||
           BrotliDecoderAttachDictionary(state_.get(), BROTLI_SHARED_DICTIONARY_RAW, words.size(),
                                         words.data()) != 0;
  }

  Result<Progress> step(ByteView input, MutableByteView output, int flush) override {
    Cursor at(input, output);
    const BrotliDecoderResult result = BrotliDecoderDecompressStream(
        state_.get(), &at.input_left, &at.next_input, &at.output_left, &at.next_output, nullptr);
    if (result == BROTLI_DECODER_RESULT_ERROR) {
      const BrotliDecoderErrorCode code = BrotliDecoderGetErrorCode(state_.get());
      return error(std::string("ERR_") + BrotliDecoderErrorString(code), "Decompression failed")
          .with("errno", code);
    }
    if (result == BROTLI_DECODER_RESULT_NEEDS_MORE_INPUT && flush == BROTLI_OPERATION_FINISH &&
        at.output_left > 0) {
      return unexpected_end();
    }
    return Progress{input.size() - at.input_left, output.size() - at.output_left};
  }

 private:
  SharedSettings settings_;
  CPointer<BrotliDecoderState, BrotliDecoderDestroyInstance> state_{
      BrotliDecoderCreateInstance(nullptr, nullptr, nullptr)};
};

template <class T>
Result<std::unique_ptr<Codec>> started(const SharedSettings& settings) {
  auto codec = std::make_unique<T>(settings);
  if (!codec->start()) return initialization_failed();
  return codec;
}

}  // namespace

Result<std::unique_ptr<Codec>> make_brotli_codec(const SharedSettings& settings) {
  return settings->compresses ? started<Encoder>(settings) : started<Decoder>(settings);
}

}  // namespace devir::zlib
