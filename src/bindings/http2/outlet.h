#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "engine/buffers.h"

namespace devir::http2 {

/// Frames on their way to the connection. Large payloads are pointed at rather than copied.
class Output {
 public:
  void copy(ByteView bytes) {
    if (pieces_.empty() || pieces_.back().borrowed != nullptr) pieces_.emplace_back();
    pieces_.back().size += bytes.size();
    copied_.append(as_text(bytes));
    size_ += bytes.size();
  }

  /// `bytes` must stay valid until `clear`, which `keep` can see to.
  void borrow(ByteView bytes) {
    constexpr size_t kCheaperToCopy = 2048;
    if (bytes.size() <= kCheaperToCopy) return copy(bytes);
    pieces_.push_back({.borrowed = bytes.data(), .size = bytes.size()});
    size_ += bytes.size();
  }

  void keep(HeldBytes bytes) { kept_.push_back(std::move(bytes)); }

  [[nodiscard]] size_t size() const { return size_; }

  [[nodiscard]] bool borrows() const {
    return std::ranges::any_of(pieces_, [](Piece piece) { return piece.borrowed != nullptr; });
  }

  [[nodiscard]] std::vector<ByteView> parts() const {
    std::vector<ByteView> parts;
    parts.reserve(pieces_.size());
    const uint8_t* next_copied = as_bytes(copied_).data();
    for (const auto [borrowed, size] : pieces_) {
      parts.emplace_back(borrowed == nullptr ? next_copied : borrowed, size);
      if (borrowed == nullptr) next_copied += size;
    }
    return parts;
  }

  void clear() {
    constexpr size_t kIdleCapacity = 16384;
    copied_.clear();
    if (copied_.capacity() > kIdleCapacity) copied_.shrink_to_fit();
    pieces_.clear();
    kept_.clear();
    size_ = 0;
  }

 private:
  struct Piece {
    const uint8_t* borrowed = nullptr;  ///< Null for the next bytes of `copied_`.
    size_t size = 0;
  };

  std::string copied_;
  std::vector<Piece> pieces_;
  std::vector<HeldBytes> kept_;
  size_t size_ = 0;
};

/// What one stream has yet to send.
class Outlet {
 public:
  bool is_ended = false;
  bool wants_trailers = false;
  /// What the stream's headers count towards the connection's memory limit.
  size_t overhead = 0;
  /// The limit to headers when the request was made, which a later setting does not lower.
  size_t block_limit = 0;

  void add(HeldBytes chunk) {
    size_ += chunk.span().size();
    if (!chunk.span().empty()) chunks_.push_back(std::move(chunk));
  }

  [[nodiscard]] size_t size() const { return size_; }

  /// `count` is at most `size()`.
  void move_to(Output& output, size_t count) {
    size_ -= count;
    while (count > 0) {
      const ByteView rest = chunks_[first_].span().subspan(offset_);
      const size_t taken = std::min(count, rest.size());
      output.borrow(rest.first(taken));
      count -= taken;
      offset_ += taken;
      if (taken < rest.size()) break;
      output.keep(std::move(chunks_[first_++]));
      offset_ = 0;
    }
    if (size_ > 0) return;
    chunks_.clear();
    first_ = 0;
  }

  /// The output may point into a chunk that is partly sent.
  void abandon_to(Output& output) {
    if (offset_ > 0) output.keep(std::move(chunks_[first_]));
  }

 private:
  std::vector<HeldBytes> chunks_;
  size_t first_ = 0;
  size_t offset_ = 0;
  size_t size_ = 0;
};

}  // namespace devir::http2
