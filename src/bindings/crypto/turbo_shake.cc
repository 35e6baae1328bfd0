#include "bindings/crypto/turbo_shake.h"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

namespace devir::crypto {
namespace {

using State = std::array<uint64_t, 25>;

/// Keccak-p[1600] with the last twelve rounds (FIPS 202, section 3).
void permute(State& lanes) {
  static constexpr std::array<uint64_t, 12> kRoundConstants{
      0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
      0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
      0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008};
  static constexpr std::array kRotations{0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                                         25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};
  for (const uint64_t constant : kRoundConstants) {
    std::array<uint64_t, 5> parity{};
#pragma GCC unroll 25
    for (int index = 0; index < 25; ++index) parity[index % 5] ^= lanes[index];
    State moved;
#pragma GCC unroll 25
    for (int index = 0; index < 25; ++index) {
      const int x = index % 5;
      const int y = index / 5;
      const uint64_t lane = lanes[index] ^ parity[(x + 4) % 5] ^ std::rotl(parity[(x + 1) % 5], 1);
      moved[y + (5 * (((2 * x) + (3 * y)) % 5))] = std::rotl(lane, kRotations[index]);
    }
#pragma GCC unroll 25
    for (int index = 0; index < 25; ++index) {
      const int row = index - (index % 5);
      lanes[index] =
          moved[index] ^ (~moved[row + ((index + 1) % 5)] & moved[row + ((index + 2) % 5)]);
    }
    lanes[0] ^= constant;
  }
}

class Sponge {
 public:
  explicit Sponge(bool is_wide) : rate_(is_wide ? 136 : 168) {}

  void absorb(ByteView input) {
    while (!input.empty()) {
      const size_t count = std::min(input.size(), rate_ - position_);
      uint8_t* target = bytes() + position_;
      for (size_t index = 0; index < count; ++index) target[index] ^= input[index];
      input = input.subspan(count);
      position_ = (position_ + count) % rate_;
      if (position_ == 0) permute(state_);
    }
  }

  void finish(uint8_t domain, MutableByteView output) {
    bytes()[position_] ^= domain;
    bytes()[rate_ - 1] ^= 0x80;
    while (!output.empty()) {
      permute(state_);
      const size_t count = std::min(output.size(), rate_);
      std::copy_n(bytes(), count, output.begin());
      output = output.subspan(count);
    }
  }

 private:
  static_assert(std::endian::native == std::endian::little);
  uint8_t* bytes() { return reinterpret_cast<uint8_t*>(state_.data()); }

  State state_{};
  size_t rate_;
  size_t position_ = 0;
};

/// The number's big-endian bytes, and then how many they are.
std::vector<uint8_t> encode_length(size_t number) {
  std::vector<uint8_t> encoded;
  for (; number > 0; number >>= 8) encoded.push_back(number & 0xff);
  std::ranges::reverse(encoded);
  encoded.push_back(encoded.size());
  return encoded;
}

}  // namespace

Result<Bytes> turbo_shake(bool is_wide, ByteView message, uint8_t domain, size_t size) {
  Bytes output = DEVIR_TRY(Bytes::allocate(size));
  Sponge sponge(is_wide);
  sponge.absorb(message);
  sponge.finish(domain, output.span());
  return output;
}

Result<Bytes> kangaroo_twelve(bool is_wide, ByteView message, ByteView customization, size_t size) {
  constexpr size_t kChunkSize = 8192;
  std::vector<uint8_t> input(message.begin(), message.end());
  input.append_range(customization);
  input.append_range(encode_length(customization.size()));
  if (input.size() <= kChunkSize) return turbo_shake(is_wide, input, 0x07, size);

  Sponge root(is_wide);
  root.absorb(ByteView(input).first(kChunkSize));
  root.absorb(std::array<uint8_t, 8>{0x03});
  size_t leaves = 0;
  for (size_t start = kChunkSize; start < input.size(); start += kChunkSize, ++leaves) {
    const ByteView chunk =
        ByteView(input).subspan(start, std::min(kChunkSize, input.size() - start));
    root.absorb(DEVIR_TRY(turbo_shake(is_wide, chunk, 0x0b, is_wide ? 64 : 32)).view());
  }
  root.absorb(encode_length(leaves));
  root.absorb(std::array<uint8_t, 2>{0xff, 0xff});
  Bytes output = DEVIR_TRY(Bytes::allocate(size));
  root.finish(0x06, output.span());
  return output;
}

}  // namespace devir::crypto
