// The monotonic clock behind `process.hrtime`, `process.uptime` and `performance.now`.

#include <uv.h>

#include "engine/function.h"
#include "engine/realm.h"

namespace devir {
namespace {

const uint64_t kProcessStart = uv_hrtime();
const std::chrono::duration<double, std::milli> kProcessStartDate =
    std::chrono::system_clock::now().time_since_epoch();

/// In nanoseconds, with the time that `--virtual-time` has skipped.
uint64_t read_clock(v8::Isolate* isolate) {
  return uv_hrtime() + static_cast<uint64_t>(Realm::of(isolate).clock_lead() * 1e6);
}

/// A double holds these nanoseconds exactly for 104 days.
double elapsed(v8::Isolate* isolate) {
  return static_cast<double>(read_clock(isolate) - kProcessStart);
}

v8::Local<v8::Value> now(v8::Isolate* isolate) {
  return v8::BigInt::NewFromUnsigned(isolate, read_clock(isolate));
}

std::tuple<uint64_t, uint64_t> start() {
  constexpr uint64_t kSecond = 1'000'000'000;
  return {kProcessStart / kSecond, kProcessStart % kSecond};
}

/// The same on every thread.
double start_date() {
  return kProcessStartDate.count();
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
