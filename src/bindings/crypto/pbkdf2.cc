// Every round after the first hashes one block from each of two fixed states. OpenSSL's own loop
// spends most of its time copying and padding contexts, so for SHA-1 and SHA-2 the rounds call its
// compression functions, which only its older interface offers.
#define OPENSSL_SUPPRESS_DEPRECATED

#include "bindings/crypto/pbkdf2.h"

#include <openssl/sha.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "bindings/crypto/hasher.h"

namespace devir::crypto {
namespace {

template <class Context, class Word, auto Init, auto Compress, size_t kSize>
class Rounds : Pinned {
 public:
  using Output = std::array<uint8_t, kSize>;

  /// `key` is at most one block long.
  explicit Rounds(ByteView key) : inner_(keyed_state(key, 0x36)), outer_(keyed_state(key, 0x5c)) {
    constexpr size_t kBits = (kBlockSize + kSize) * 8;
    block_[kSize] = 0x80;
    block_[kBlockSize - 2] = kBits >> 8;
    block_[kBlockSize - 1] = kBits & 0xff;
  }
  ~Rounds() { OPENSSL_cleanse(this, sizeof *this); }

  /// Given the first round's result, adds those of the others.
  void run(Output& sum, uint32_t iterations) {
    std::ranges::copy(sum, block_.begin());
    for (uint32_t round = 1; round < iterations; ++round) {
      hash_block(inner_);
      hash_block(outer_);
      for (size_t index = 0; index < kSize; ++index) sum[index] ^= block_[index];
    }
  }

 private:
  static constexpr size_t kBlockSize = 16 * sizeof(Word);
  /// The chaining value, with which each of OpenSSL's contexts begins.
  using State = std::array<Word, 8>;

  static State keyed_state(ByteView key, uint8_t pad) {
    std::array<uint8_t, kBlockSize> block{};
    std::ranges::copy(key, block.begin());
    for (uint8_t& byte : block) byte ^= pad;
    Context context;
    Init(&context);
    Compress(&context, block.data());
    State state;
    std::memcpy(state.data(), &context, sizeof state);
    OPENSSL_cleanse(block.data(), block.size());
    OPENSSL_cleanse(&context, sizeof context);
    return state;
  }

  /// Replaces the message in the block with its digest. Storing whole vectors lets the next
  /// compression load them without a stall, and swapping bytes in a vector takes SSSE3.
#ifdef __x86_64__
  [[gnu::target("ssse3")]]
#endif
  void hash_block(const State& start) {
    static_assert(std::endian::native == std::endian::little);
    std::memcpy(&context_, start.data(), sizeof start);
    Compress(&context_, block_.data());
    State words;
    std::memcpy(words.data(), &context_, sizeof words);
    for (Word& word : words) word = std::byteswap(word);
    std::memcpy(block_.data(), words.data(), kSize);
  }

  State inner_;
  State outer_;
  alignas(16) Context context_{};
  alignas(16) std::array<uint8_t, kBlockSize> block_{};
};

using Sha1 = Rounds<SHA_CTX, uint32_t, SHA1_Init, SHA1_Transform, 20>;
using Sha256 = Rounds<SHA256_CTX, uint32_t, SHA256_Init, SHA256_Transform, 32>;
using Sha384 = Rounds<SHA512_CTX, uint64_t, SHA384_Init, SHA512_Transform, 48>;
using Sha512 = Rounds<SHA512_CTX, uint64_t, SHA512_Init, SHA512_Transform, 64>;

template <class Sha>
Result<void> derive(const EVP_MD* digest, ByteView key, ByteView salt, uint32_t iterations,
                    MutableByteView output) {
  Hasher hasher;
  typename Sha::Output hashed_key;
  if (std::cmp_greater(key.size(), EVP_MD_get_block_size(digest))) {
    DEVIR_TRY(hasher.start(digest));
    DEVIR_TRY(hasher.update(key));
    DEVIR_TRY(hasher.finish(hashed_key));
    key = hashed_key;
  }
  Sha rounds(key);
  typename Sha::Output sum;
  for (uint32_t number = 1; !output.empty(); ++number) {
    DEVIR_TRY(hasher.start_keyed(digest, key));
    DEVIR_TRY(hasher.update(salt));
    DEVIR_TRY(hasher.update(std::bit_cast<std::array<uint8_t, 4>>(std::byteswap(number))));
    DEVIR_TRY(hasher.finish(sum));
    rounds.run(sum, iterations);
    const size_t size = std::min(sum.size(), output.size());
    std::copy_n(sum.begin(), size, output.begin());
    output = output.subspan(size);
  }
  OPENSSL_cleanse(sum.data(), sum.size());
  OPENSSL_cleanse(hashed_key.data(), hashed_key.size());
  return {};
}

}  // namespace

Result<void> pbkdf2(const EVP_MD* digest, ByteView password, ByteView salt, uint32_t iterations,
                    MutableByteView output) {
  if (output.empty()) return {};
  switch (EVP_MD_get_type(digest)) {
    case NID_sha1:
      return derive<Sha1>(digest, password, salt, iterations, output);
    case NID_sha256:
      return derive<Sha256>(digest, password, salt, iterations, output);
    case NID_sha384:
      return derive<Sha384>(digest, password, salt, iterations, output);
    case NID_sha512:
      return derive<Sha512>(digest, password, salt, iterations, output);
    default:
      return succeed(PKCS5_PBKDF2_HMAC(
          as_text(password).data(), DEVIR_TRY(int_size(password.size())), start_of(salt),
          DEVIR_TRY(int_size(salt.size())), DEVIR_TRY(int_size(iterations)), digest,
          DEVIR_TRY(int_size(output.size())), output.data()));
  }
}

}  // namespace devir::crypto
