#pragma once

// Opening, reading and writing. Each `cached_` function is the shortcut of the operation above it.
// A negative position stands for the file's current one.

#include <atomic>
#include <memory>

#include "bindings/fs/file_argument.h"
#include "bindings/fs/open_files.h"
#include "bindings/fs/values.h"
#include "support/descriptor.h"

namespace devir::fs {

/// Set from the loop to end a long read or write early, which then fails with ECANCELED.
using Cancellation = std::atomic<bool>;
using OptionalCancellation = std::optional<std::shared_ptr<Cancellation>>;

Result<Descriptor> open_file(const FileToRead& file, uint32_t mode);
bool opens_at_once(const FileToRead& file, uint32_t mode);

Result<size_t> read_into(FileNumber file, MutableByteView buffer, size_t offset, size_t length,
                         int64_t position);
std::optional<Result<size_t>> cached_read_into(FileNumber file, MutableByteView buffer,
                                               size_t offset, size_t length, int64_t position);

Result<size_t> write_part(FileNumber file, ByteView buffer, size_t offset, size_t length,
                          int64_t position);
Result<size_t> write_data(FileNumber file, Data data, int64_t position);
Result<size_t> write_buffers(FileNumber file, const std::vector<HeldBytes>& buffers,
                             int64_t position);

Result<Content> read_file(const FileToRead& file, Encoding encoding,
                          const OptionalCancellation& cancellation);
std::optional<Result<Content>> cached_read_file(const FileToRead& file, Encoding encoding,
                                                const OptionalCancellation& cancellation);

Result<void> write_file(const FileToWrite& file, Data data, uint32_t mode, bool flushes,
                        const OptionalCancellation& cancellation);

}  // namespace devir::fs
