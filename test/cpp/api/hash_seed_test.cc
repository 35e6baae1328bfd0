#include <devir/raw_v8.h>

#include <array>
#include <cinttypes>
#include <cstdio>
#include <filesystem>

#include "api/thrown.h"

namespace {

std::string seed_of_new_process() {
  const std::string command =
      "'" + std::filesystem::read_symlink("/proc/self/exe").native() + "' '[print-seed]'";
  FILE* output = popen(command.c_str(), "r");
  REQUIRE(output != nullptr);
  std::string seed;
  for (std::array<char, 256> line{}; std::fgets(line.data(), line.size(), output) != nullptr;) {
    if (std::string_view(line.data()).starts_with("hash seed")) seed = line.data();
  }
  REQUIRE(pclose(output) == 0);
  return seed;
}

}  // namespace

TEST_CASE("a runtime has a hash seed", "[.print-seed]") {
  devir::Runtime runtime(test_platform());
  uint64_t seed = 0;
  devir::with_v8(runtime, [&](v8::Isolate* isolate, auto) { seed = isolate->GetHashSeed(); });
  std::printf("hash seed %" PRIu64 "\n", seed);
  CHECK(seed != 0);
}

TEST_CASE("the hash seed differs between processes", "[api]") {
  CHECK(seed_of_new_process() != seed_of_new_process());
}
