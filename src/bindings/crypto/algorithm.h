#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "bindings/crypto/openssl.h"
#include "runtime/instance.h"

namespace devir::crypto {

/// A digest or a cipher. Fetching one from OpenSSL costs more than hashing a short message, so an
/// instance fetches each once, and JavaScript names it by its number from then on.
template <class T>
class Algorithm {
 public:
  Algorithm() = default;

  /// Takes over a fetched algorithm, and returns its number.
  static size_t enrol(Instance& instance, T* fetched, void (*free)(T*)) {
    std::vector<Algorithm>& table = instance.state<Table>().rows;
    table.emplace_back().method_.reset(fetched, free);
    return table.size() - 1;
  }

  static Result<Algorithm> numbered(Instance& instance, size_t number) {
    const std::vector<Algorithm>& table = instance.state<Table>().rows;
    if (number >= table.size()) return wrong_type("the number of an algorithm");
    return table[number];
  }

  /// Null for an algorithm that was not given.
  [[nodiscard]] const T* get() const { return method_.get(); }
  explicit operator bool() const { return method_ != nullptr; }

 private:
  struct Table {
    std::vector<Algorithm> rows;
  };

  std::shared_ptr<T> method_;
};

/// Hashing or encrypting this much takes less time than a trip to the pool.
constexpr size_t kInlineBytes = size_t{16} * 1024;

using Digest = Algorithm<EVP_MD>;
using Cipher = Algorithm<EVP_CIPHER>;

/// Every name of the algorithms that `for_each_provided` visits, but for object identifiers.
template <class T>
std::vector<std::string> provided_names(void (*for_each_provided)(OSSL_LIB_CTX*,
                                                                  void (*)(T*, void*), void*),
                                        int (*for_each_name)(const T*, void (*)(const char*, void*),
                                                             void*)) {
  struct Search {
    decltype(for_each_name) names_of;
    std::vector<std::string> names;
  } search{for_each_name, {}};
  auto visit = [](T* algorithm, void* data) {
    auto add = [](const char* name, void* names) {
      if (*name > '9') static_cast<std::vector<std::string>*>(names)->emplace_back(name);
    };
    auto* found = static_cast<Search*>(data);
    found->names_of(algorithm, add, &found->names);
  };
  for_each_provided(nullptr, visit, &search);
  return std::move(search.names);
}

}  // namespace devir::crypto

template <class T>
struct devir::Convert<devir::crypto::Algorithm<T>> {
  static Result<crypto::Algorithm<T>> from_js(v8::Isolate* isolate, v8::Local<v8::Value> value) {
    if (!value->IsUint32()) return wrong_type("the number of an algorithm");
    return crypto::Algorithm<T>::numbered(Instance::of(isolate), value.As<v8::Uint32>()->Value());
  }
};
