#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace devir::inline v1 {

/// Bytes that C++ and JavaScript share without a copy. They stay valid for as long as either side
/// holds them, on any thread and after the runtime has gone.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(size_t size) : Buffer(std::vector<uint8_t>(size)) {}

  explicit Buffer(std::vector<uint8_t> bytes) {
    auto owner = std::make_shared<std::vector<uint8_t>>(std::move(bytes));
    bytes_ = *owner;
    owner_ = std::move(owner);
  }

  /// `owner` keeps `bytes` valid, and may be released on any thread.
  Buffer(std::span<uint8_t> bytes, std::shared_ptr<void> owner)
      : bytes_(bytes), owner_(std::move(owner)) {}

  [[nodiscard]] uint8_t* data() const { return bytes_.data(); }
  [[nodiscard]] size_t size() const { return bytes_.size(); }
  [[nodiscard]] uint8_t* begin() const { return data(); }
  [[nodiscard]] uint8_t* end() const { return data() + size(); }
  uint8_t& operator[](size_t index) const { return bytes_[index]; }

 private:
  std::span<uint8_t> bytes_;
  std::shared_ptr<void> owner_;
};

}  // namespace devir::inline v1
