// The monotonic clock behind `process.hrtime`, `process.uptime` and `performance.now`.

#include <uv.h>

#include "engine/function.h"

namespace devir {
namespace {

const uint64_t kProcessStart = uv_hrtime();

/// A double holds these nanoseconds exactly for 104 days.
double elapsed() {
  return static_cast<double>(uv_hrtime() - kProcessStart);
}

v8::Local<v8::Value> now(v8::Isolate* isolate) {
  return v8::BigInt::NewFromUnsigned(isolate, uv_hrtime());
}

std::tuple<uint64_t, uint64_t> start() {
  constexpr uint64_t kSecond = 1'000'000'000;
  return {kProcessStart / kSecond, kProcessStart % kSecond};
}

double start_date() {
  using Milliseconds = std::chrono::duration<double, std::milli>;
  const Milliseconds date = std::chrono::system_clock::now().time_since_epoch();
  return date.count() - (elapsed() / 1e6);
}

constexpr Export kExports[] = {
    function<elapsed>("elapsed"),
    function<now>("now"),
    function<start>("start"),
    function<start_date>("startDate"),
};

}  // namespace

extern constexpr Binding clock_binding{kExports};

}  // namespace devir
