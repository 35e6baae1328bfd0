#pragma once

#include <devir/export.h>

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>

namespace devir::inline v1 {

class Value;

/// What every function of the API throws. Thrown by a host function, it becomes a JavaScript error
/// with the same message and code.
class DEVIR_API Error : public std::runtime_error {
 public:
  enum class Kind : uint8_t {
    kException,   ///< JavaScript threw, or a promise was rejected.
    kConversion,  ///< A value does not have the type that was asked for.
    kUsage,       ///< A call that the API does not allow, or a bad option.

    // After these the runtime has ended, and every use of it throws the same again.
    kUncaught,  ///< An error or a rejection that no JavaScript handled.
    kExit,      ///< `process.exit` was called.
    kTimeLimit,
    kMemoryLimit,
    kStopped,  ///< `Runtime::stop` was called, or the runtime has been destroyed.
  };

  struct Details;

  explicit Error(const std::string& message, std::string code = {}, Kind kind = Kind::kException);
  Error(const std::string& message, Details details);
  Error(const Error&) = default;
  Error& operator=(const Error&) = default;
  ~Error() override;

  [[nodiscard]] Kind kind() const;
  [[nodiscard]] bool ended_runtime() const { return kind() >= Kind::kUncaught; }

  [[nodiscard]] std::string message() const { return what(); }

  // Each of these is empty if the error has none.
  [[nodiscard]] const std::string& code() const;  ///< Such as "ENOENT".
  [[nodiscard]] const std::string& name() const;  ///< Such as "TypeError".
  [[nodiscard]] const std::string& stack() const;

  /// What JavaScript threw, for `Kind::kException`.
  [[nodiscard]] Value value() const;

  /// What a process would have exited with, if the runtime has ended.
  [[nodiscard]] int exit_code() const;

 private:
  std::shared_ptr<const Details> details_;
};

}  // namespace devir::inline v1
