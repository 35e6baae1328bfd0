// Symmetric ciphers, and the MACs other than HMAC.

#include "bindings/crypto/algorithm.h"
#include "bindings/crypto/crypter.h"
#include "bindings/crypto/named_value.h"
#include "engine/wrapper.h"
#include "runtime/blocking.h"

namespace devir {
namespace {

using namespace crypto;

struct CipherFacts {
  size_t id;
  std::string name;
  int nid;
  int mode;
  int key_size;
  int block_size;
  int iv_size;
  static constexpr std::tuple kFields{Field{"id", &CipherFacts::id},
                                      Field{"name", &CipherFacts::name},
                                      Field{"nid", &CipherFacts::nid},
                                      Field{"mode", &CipherFacts::mode},
                                      Field{"keySize", &CipherFacts::key_size},
                                      Field{"blockSize", &CipherFacts::block_size},
                                      Field{"ivSize", &CipherFacts::iv_size}};
};

std::optional<CipherFacts> find_cipher(Instance& instance, const std::string& name) {
  if (name.contains('\0')) return std::nullopt;
  const ErrorScope errors;
  EVP_CIPHER* cipher = EVP_CIPHER_fetch(nullptr, name.c_str(), nullptr);
  if (cipher == nullptr) return std::nullopt;
  const int nid = EVP_CIPHER_get_nid(cipher);
  return CipherFacts{.id = Cipher::enrol(instance, cipher, EVP_CIPHER_free),
                     .name = nid == NID_undef ? EVP_CIPHER_get0_name(cipher) : OBJ_nid2sn(nid),
                     .nid = nid,
                     .mode = EVP_CIPHER_get_mode(cipher),
                     .key_size = EVP_CIPHER_get_key_length(cipher),
                     .block_size = EVP_CIPHER_get_block_size(cipher),
                     .iv_size = EVP_CIPHER_get_iv_length(cipher)};
}

std::string_view name_of_nid(int nid) {
  const ErrorScope errors;
  const char* name = OBJ_nid2sn(nid);
  return name == nullptr ? "" : name;
}

std::vector<std::string> cipher_names() {
  return provided_names(EVP_CIPHER_do_all_provided, EVP_CIPHER_names_do_all);
}

bool accepts_iv(const Cipher& cipher, size_t size) {
  return accepts_iv_size(cipher.get(), size);
}

/// A result that fits in the caller's `transit` is left there, and stands as its size. V8 makes a
/// short typed array much faster than an ArrayBuffer.
using Output = std::variant<size_t, Bytes>;

class CipherState final : public Wrapper {
 public:
  static const WrapperClass kClass;

  Result<void> begin(const Cipher& cipher, bool encrypts, Data key, Data iv,
                     std::optional<uint32_t> tag_size) {
    return crypter_.start(cipher.get(), encrypts, key, iv, tag_size);
  }
  void wipe() { crypter_.wipe(); }
  bool set_padding(bool is_on) { return crypter_.set_padding(is_on); }
  bool set_text(const std::string& name, const std::string& value) {
    return crypter_.set_text(name.c_str(), value);
  }
  Result<bool> set_tag(Data tag) { return crypter_.set_tag(tag); }
  Result<bool> add_associated_data(Data data, std::optional<uint32_t> message_size) {
    return crypter_.add_associated_data(data, message_size);
  }

  Result<Output> update(Data input, MutableByteView transit) {
    // Never none: to OpenSSL, no output means that the input is associated data.
    const size_t room = std::max<size_t>(crypter_.room_for(input.size()), 1);
    if (room <= transit.size()) return DEVIR_TRY(crypter_.update(input, transit.data()));
    Bytes output = DEVIR_TRY(Bytes::allocate(room));
    DEVIR_TRY(output.resize(DEVIR_TRY(crypter_.update(input, output.data()))));
    return output;
  }

  /// Writes the size of the tag, the tag and the last of the output, whose size it returns.
  Result<size_t> finish(MutableByteView transit) {
    constexpr size_t kOutputStart = 1 + Crypter::kLargestTag;
    if (transit.size() < kOutputStart + Crypter::kLargestSurplus) return wrong_type("larger");
    const size_t size = DEVIR_TRY(crypter_.finish(&transit[kOutputStart]));
    transit[0] = crypter_.tag().size();
    std::ranges::copy(crypter_.tag(), &transit[1]);
    return size;
  }

 private:
  Crypter crypter_;
};

constexpr Export kCipherMethods[] = {
    method<&CipherState::begin>("begin"),
    method<&CipherState::wipe>("wipe"),
    method<&CipherState::set_padding>("setPadding"),
    method<&CipherState::set_text>("setText"),
    method<&CipherState::set_tag>("setTag"),
    method<&CipherState::add_associated_data>("addAssociatedData"),
    method<&CipherState::update>("update"),
    method<&CipherState::finish>("finish"),
};
const WrapperClass CipherState::kClass{.name = "CipherState", .methods = kCipherMethods};

Result<CipherState*> create_state(v8::Isolate* isolate) {
  return make_wrapper<CipherState>(isolate);
}

/// A whole message. The tag, if there is a size for one, follows the ciphertext.
Result<Bytes> transform(const Cipher& cipher, bool encrypts, ByteView key, ByteView iv,
                        std::optional<uint32_t> tag_size, ByteView associated, ByteView input) {
  Crypter crypter;
  DEVIR_TRY(crypter.start(cipher.get(), encrypts, key, iv, tag_size));
  if (tag_size && !encrypts) {
    if (input.size() < *tag_size || !DEVIR_TRY(crypter.set_tag(input.last(*tag_size)))) {
      return error("", "The provided data is too small");
    }
    input = input.first(input.size() - *tag_size);
  }
  if (!associated.empty() && !DEVIR_TRY(crypter.add_associated_data(associated, std::nullopt))) {
    return error("", "The cipher takes no associated data");
  }
  Bytes output = DEVIR_TRY(
      Bytes::allocate(input.size() + (2 * Crypter::kLargestSurplus) + Crypter::kLargestTag));
  size_t size = DEVIR_TRY(crypter.update(input, output.data()));
  size += DEVIR_TRY(crypter.finish(output.data() + size));
  std::ranges::copy(crypter.tag(), output.data() + size);
  DEVIR_TRY(output.resize(size + crypter.tag().size()));
  return output;
}

bool is_small_transform(const Cipher& /*cipher*/, bool /*encrypts*/, ByteView /*key*/,
                        ByteView /*iv*/, std::optional<uint32_t> /*tag_size*/, ByteView associated,
                        ByteView input) {
  return associated.size() + input.size() <= kInlineBytes;
}

using Mac = std::shared_ptr<EVP_MAC_CTX>;

std::vector<std::string> mac_names() {
  return provided_names(EVP_MAC_do_all_provided, EVP_MAC_names_do_all);
}

Result<Mac> begin_mac(const std::string& name, ByteView key, const NamedValues& settings) {
  const auto algorithm = DEVIR_TRY(
      own<CPointer<EVP_MAC, EVP_MAC_free>>(EVP_MAC_fetch(nullptr, name.c_str(), nullptr)));
  const Mac mac =
      DEVIR_TRY(own<CPointer<EVP_MAC_CTX, EVP_MAC_CTX_free>>(EVP_MAC_CTX_new(algorithm.get())));
  const auto list = DEVIR_TRY(to_parameters(settings));
  DEVIR_TRY(succeed(EVP_MAC_init(mac.get(), start_of(key), key.size(), list.get())));
  return mac;
}

Result<void> update_mac(const Mac& mac, Data data) {
  return succeed(EVP_MAC_update(mac.get(), start_of(data), data.size()));
}

Result<Bytes> finish_mac(const Mac& mac) {
  return collect_output(
      [&](uint8_t* output, size_t* size) { return EVP_MAC_final(mac.get(), output, size, *size); });
}

constexpr Export kExports[] = {
    function<find_cipher>("findCipher"),
    function<name_of_nid>("nameOfNid"),
    function<cipher_names>("cipherNames"),
    function<accepts_iv>("acceptsIv"),
    function<create_state>("createState"),
    blocking<transform, Lane::kCompute, is_small_transform>("transform"),
    function<mac_names>("macNames"),
    function<begin_mac>("beginMac"),
    function<update_mac>("updateMac"),
    function<finish_mac>("finishMac"),
};

}  // namespace

extern constexpr Binding cipher_binding{kExports};

}  // namespace devir
