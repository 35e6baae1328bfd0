#pragma once

#include <memory>
#include <mutex>

#include "bindings/fs/content.h"

namespace devir::fs {

/// A write that goes to the pool, but that the loop can wait for. Whichever thread comes to it
/// first makes it, so the loop never waits for a job that is still queued.
class AwaitableWrite {
 public:
  AwaitableWrite(FileNumber file, Bytes data) : file_(file), data_(std::move(data)) {}

  /// Returns once the write has been made, by this thread or another.
  void perform() {
    const std::scoped_lock lock(mutex_);
    if (!outcome_) outcome_ = write_data(file_, {data_.view()}, -1);
    data_ = {};
  }

  /// The number of bytes written. Only the first call gets it.
  Result<size_t> finish() {
    perform();
    return std::exchange(*outcome_, 0);
  }

 private:
  FileNumber file_;
  Bytes data_;
  std::mutex mutex_;
  std::optional<Result<size_t>> outcome_;
};

inline Result<std::shared_ptr<AwaitableWrite>> prepare_write(FileNumber file, Data data) {
  return std::make_shared<AwaitableWrite>(file, DEVIR_TRY(Bytes::copy(data)));
}

inline Result<void> perform_write(const std::shared_ptr<AwaitableWrite>& write) {
  write->perform();
  return {};
}

inline Result<size_t> finish_write(const std::shared_ptr<AwaitableWrite>& write) {
  return write->finish();
}

}  // namespace devir::fs
