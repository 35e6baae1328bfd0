#pragma once

#include <cstdint>
#include <expected>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace devir {

/// An expected failure. Any thread can make one, and it becomes a JavaScript error later.
/// It is one pointer wide, which keeps a successful `Result` cheap.
class [[nodiscard]] Failure {
 public:
  enum class Type : uint8_t { kError, kTypeError, kRangeError, kSyntaxError, kUriError };
  using Property = std::pair<std::string, std::variant<std::string, double>>;

  struct Details {
    Type type;
    std::string code;
    std::string message;
    std::vector<Property> properties;
  };

  Failure(Type type, std::string_view code, std::string_view message);
  Failure(Failure&&) noexcept = default;
  Failure& operator=(Failure&&) noexcept = default;
  ~Failure() = default;

  /// Stands for an exception that JavaScript has already thrown, and that is on its way up.
  static Failure thrown() { return {}; }
  [[nodiscard]] bool is_thrown() const { return details_ == nullptr; }

  /// Not for a failure that `is_thrown()`.
  [[nodiscard]] const Details& details() const { return *details_; }

  /// Adds a property to the error, such as `path`.
  Failure with(std::string_view name, std::string_view value) &&;
  Failure with(std::string_view name, double value) &&;

  template <class T>
  operator std::expected<T, Failure>() && {  // NOLINT(*-explicit-*): `return failure;`
    return std::unexpected(std::move(*this));
  }

 private:
  struct Delete {
    void operator()(Details* details) const;
  };

  Failure() = default;

  std::unique_ptr<Details, Delete> details_;
};

template <class T>
using Result = std::expected<T, Failure>;

// An empty `code` gives an error without one.
[[gnu::cold]] Failure error(std::string_view code, std::string_view message);
[[gnu::cold]] Failure type_error(std::string_view code, std::string_view message);
[[gnu::cold]] Failure range_error(std::string_view code, std::string_view message);
[[gnu::cold]] Failure out_of_memory();

}  // namespace devir

/// Yields the value of a `Result`, or returns its failure from the enclosing function.
#define DEVIR_TRY(...)                                  \
  ({                                                    \
    auto&& tried = (__VA_ARGS__);                       \
    if (!tried) [[unlikely]]                            \
      return std::unexpected(std::move(tried).error()); \
    *std::move(tried);                                  \
  })
