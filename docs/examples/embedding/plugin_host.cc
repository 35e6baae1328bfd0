// Runs 100 plug-ins on four threads, each in a limited runtime, and outlives the bad ones.

#include <devir/devir.h>

#include <atomic>
#include <iostream>
#include <map>
#include <mutex>
#include <thread>

using namespace std::chrono_literals;

std::string source_of_plugin(int number) {
  switch (number) {
    case 13:
      return "for (;;);";
    case 27:
      return "(function again() { Promise.resolve().then(again); })()";
    case 34:
      return "const hoard = []; for (;;) hoard.push(new Array(100_000).fill(0));";
    case 49:
      return "const hoard = []; for (;;) hoard.push(new Uint8Array(1_000_000));";
    case 58:
      return "process.exit(3)";
    case 66:
      return "setTimeout(() => { throw Object.assign(new Error('late'), { code: 'E_LATE' }); })";
    case 71:
      return "require('node:fs').readdirSync('/')";
    default:
      return "setTimeout(() => report(" + std::to_string(number) + "))";
  }
}

std::string run_plugin(devir::Platform& platform, int number) {
  try {
    std::string outcome = "silent";
    devir::Runtime runtime(platform, {.time_limit = 2s, .memory_limit = 32 << 20});
    runtime.define("report", [&](int answer) { outcome = answer == number ? "fine" : "wrong"; });
    runtime.eval(source_of_plugin(number));
    runtime.run();
    return outcome;
  } catch (const devir::Error& error) {
    return error.code();
  }
}

int main() {
  devir::Platform platform;
  std::atomic<int> next = 0;
  std::mutex mutex;
  std::map<std::string, int> outcomes;

  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int number = next++; number < 100; number = next++) {
        const std::string outcome = run_plugin(platform, number);
        const std::scoped_lock lock(mutex);
        ++outcomes[outcome];
      }
    });
  }
  threads.clear();
  for (const auto& [outcome, count] : outcomes) std::cout << outcome << ": " << count << '\n';
}
