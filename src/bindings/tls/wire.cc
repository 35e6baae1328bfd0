#include "bindings/tls/wire.h"

#include <algorithm>

namespace devir::tls {
namespace {

/// An idle connection keeps no more room than this.
constexpr size_t kKeptCapacity = 2048;

Wire& wire_of(BIO* bio) {
  return *static_cast<Wire*>(BIO_get_data(bio));
}

void empty(std::string& buffer) {
  buffer.clear();
  if (buffer.capacity() > kKeptCapacity) buffer.shrink_to_fit();
}

}  // namespace

Result<crypto::BioPointer> Wire::make_bio() {
  static const BIO_METHOD* const kMethod = [] {
    BIO_METHOD* method = BIO_meth_new(BIO_TYPE_SOURCE_SINK, "wire");
    BIO_meth_set_read_ex(method, [](BIO* bio, char* data, size_t size, size_t* count) {
      BIO_clear_retry_flags(bio);
      *count = wire_of(bio).read({reinterpret_cast<uint8_t*>(data), size});
      if (*count == 0) BIO_set_retry_read(bio);
      return *count == 0 ? 0 : 1;
    });
    BIO_meth_set_write_ex(method, [](BIO* bio, const char* data, size_t size, size_t* count) {
      wire_of(bio).output_.append(data, size);
      *count = size;
      return 1;
    });
    BIO_meth_set_ctrl(
        method, [](BIO*, int command, long, void*) { return command == BIO_CTRL_FLUSH ? 1L : 0L; });
    return method;
  }();
  auto bio = DEVIR_TRY(crypto::own<crypto::BioPointer>(BIO_new(kMethod)));
  BIO_set_data(bio.get(), this);
  BIO_set_init(bio.get(), 1);
  return bio;
}

void Wire::lend_input(ByteView bytes) {
  keep_input();
  lent_ = bytes;
}

void Wire::keep_input() {
  if (lent_.empty()) return;
  kept_.erase(0, std::exchange(kept_start_, 0));
  kept_.append(as_text(std::exchange(lent_, {})));
}

size_t Wire::read(MutableByteView into) {
  const bool is_kept = !kept_.empty();
  const ByteView source = is_kept ? as_bytes(kept_).subspan(kept_start_) : lent_;
  const size_t count = std::min(source.size(), into.size());
  std::copy_n(source.data(), count, into.data());
  if (!is_kept) {
    lent_ = lent_.subspan(count);
  } else if (count < source.size()) {
    kept_start_ += count;
  } else {
    kept_start_ = 0;
    empty(kept_);
  }
  return count;
}

void Wire::clear_output() {
  empty(output_);
}

}  // namespace devir::tls
