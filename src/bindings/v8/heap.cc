#include "bindings/v8/heap.h"

#include <v8-profiler.h>

namespace devir::heap {
namespace {

class PieceCollector final : public v8::OutputStream {
 public:
  int GetChunkSize() override { return 1 << 20; }
  void EndOfStream() override {}

  WriteResult WriteAsciiChunk(char* data, int size) override {
    Result<Bytes> piece = Bytes::copy(as_bytes({data, static_cast<size_t>(size)}));
    if (piece) {
      pieces->push_back(std::move(*piece));
    } else {
      pieces = std::move(piece).error();
    }
    return pieces ? kContinue : kAbort;
  }

  Result<std::vector<Bytes>> pieces;
};

}  // namespace

Figures statistics(v8::Isolate* isolate) {
  v8::HeapStatistics heap;
  isolate->GetHeapStatistics(&heap);
  return {
      {"total_heap_size", heap.total_heap_size()},
      {"total_heap_size_executable", heap.total_heap_size_executable()},
      {"total_physical_size", heap.total_physical_size()},
      {"total_available_size", heap.total_available_size()},
      {"used_heap_size", heap.used_heap_size()},
      {"heap_size_limit", heap.heap_size_limit()},
      {"malloced_memory", heap.malloced_memory()},
      {"peak_malloced_memory", heap.peak_malloced_memory()},
      {"does_zap_garbage", heap.does_zap_garbage()},
      {"number_of_native_contexts", heap.number_of_native_contexts()},
      {"number_of_detached_contexts", heap.number_of_detached_contexts()},
      {"total_global_handles_size", heap.total_global_handles_size()},
      {"used_global_handles_size", heap.used_global_handles_size()},
      {"external_memory", heap.external_memory()},
      {"total_allocated_bytes", heap.total_allocated_bytes()},
  };
}

Figures code_statistics(v8::Isolate* isolate) {
  v8::HeapCodeStatistics code;
  isolate->GetHeapCodeAndMetadataStatistics(&code);
  return {
      {"code_and_metadata_size", code.code_and_metadata_size()},
      {"bytecode_and_metadata_size", code.bytecode_and_metadata_size()},
      {"external_script_source_size", code.external_script_source_size()},
      {"cpu_profiler_metadata_size", code.cpu_profiler_metadata_size()},
  };
}

std::vector<std::pair<std::string_view, Figures>> space_statistics(v8::Isolate* isolate) {
  std::vector<std::pair<std::string_view, Figures>> spaces;
  for (size_t index = 0; index < isolate->NumberOfHeapSpaces(); ++index) {
    v8::HeapSpaceStatistics space;
    isolate->GetHeapSpaceStatistics(&space, index);
    spaces.emplace_back(space.space_name(),
                        Figures{{"space_size", space.space_size()},
                                {"space_used_size", space.space_used_size()},
                                {"space_available_size", space.space_available_size()},
                                {"physical_space_size", space.physical_space_size()}});
  }
  return spaces;
}

Result<std::vector<Bytes>> take_snapshot(v8::Isolate* isolate, bool with_internals,
                                         bool with_numbers) {
  using Profiler = v8::HeapProfiler;
  Profiler::HeapSnapshotOptions options;
  if (with_internals) options.snapshot_mode = Profiler::HeapSnapshotMode::kExposeInternals;
  if (with_numbers) options.numerics_mode = Profiler::NumericsMode::kExposeNumericValues;

  Profiler& profiler = *isolate->GetHeapProfiler();
  PieceCollector collector;
  profiler.TakeHeapSnapshot(options)->Serialize(&collector);
  profiler.DeleteAllHeapSnapshots();
  return std::move(collector.pieces);
}

}  // namespace devir::heap
