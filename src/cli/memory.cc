#include "cli/memory.h"

#include <link.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <span>

namespace devir::cli {
namespace {

/// The garbage collector frees buffers in batches. By default each batch goes back to the kernel,
/// and the next pays for every page again, which can take longer than filling them.
void keep_freed_memory_for_reuse() {
  constexpr int kMegabyte = 1 << 20;
  mallopt(M_MMAP_THRESHOLD, 16 * kMegabyte);
  mallopt(M_TRIM_THRESHOLD, 64 * kMegabyte);
}

/// The loader has read a library's relocations, 3 MB for V8's alone, and nothing will again. The
/// pages are read-only and come from the file, so dropping them loses nothing.
int drop_relocations(dl_phdr_info* library, size_t /*size*/, void* /*unused*/) {
  const std::span segments(library->dlpi_phdr, library->dlpi_phnum);
  uintptr_t start = 0;
  uintptr_t size = 0;
  for (const ElfW(Phdr) & segment : segments) {
    if (segment.p_type != PT_DYNAMIC) continue;
    const auto* entry = reinterpret_cast<const ElfW(Dyn)*>(library->dlpi_addr + segment.p_vaddr);
    for (; entry->d_tag != DT_NULL; ++entry) {
      if (entry->d_tag == DT_RELA) start = entry->d_un.d_ptr;
      if (entry->d_tag == DT_RELASZ) size = entry->d_un.d_val;
    }
  }

  const auto page = static_cast<uintptr_t>(getpagesize());
  const uintptr_t first = (start + page - 1) / page * page;
  const uintptr_t end = (start + size) / page * page;
  for (const ElfW(Phdr) & segment : segments) {
    const uintptr_t base = library->dlpi_addr + segment.p_vaddr;
    const bool is_read_only = segment.p_type == PT_LOAD && (segment.p_flags & PF_W) == 0;
    if (is_read_only && base <= first && first < end && end <= base + segment.p_filesz) {
      madvise(reinterpret_cast<void*>(first), end - first, MADV_DONTNEED);
    }
  }
  return 0;
}

}  // namespace

void tune_process_memory() {
  keep_freed_memory_for_reuse();
  dl_iterate_phdr(drop_relocations, nullptr);
}

}  // namespace devir::cli
