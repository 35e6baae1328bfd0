// What a runtime costs its host, and what a call across the boundary costs beside V8's own.

#include <devir/devir.h>
#include <devir/raw_v8.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <list>

namespace {

using Clock = std::chrono::steady_clock;

/// The least time, in nanoseconds, that one of `count` steps took in five runs of `work`.
double time_each(int count, const auto& work) {
  std::chrono::duration<double, std::nano> least = std::chrono::hours(1);
  for (int run = 0; run < 5; ++run) {
    const auto start = Clock::now();
    work(count);
    least = std::min<decltype(least)>(least, Clock::now() - start);
  }
  return least.count() / count;
}

double resident_megabytes() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * getpagesize() / 1e6;
}

void measure_creation(devir::Platform& platform) {
  constexpr int kCount = 100;
  std::list<devir::Runtime> runtimes;
  const double before = resident_megabytes();
  const double each = time_each(kCount / 5, [&](int count) {
    while (count-- > 0) runtimes.emplace_back(platform).eval<int>("1");
  });
  std::printf("create a runtime and evaluate   %.2f ms\n", each / 1e6);
  std::printf("an idle runtime                 %.2f MB\n",
              (resident_megabytes() - before) / kCount);
}

void measure_cycles(devir::Platform& platform, int cycles) {
  for (int done = 1; done <= cycles; ++done) {
    devir::Runtime(platform).eval<void>("setTimeout(() => {}, 1000)");
    if (done == cycles / 10 || done == cycles) {
      std::printf("process after %-5d cycles      %.1f MB\n", done, resident_megabytes());
    }
  }
}

void raw_add(const v8::FunctionCallbackInfo<v8::Value>& info) {
  if (!info[0]->IsNumber() || !info[1]->IsNumber()) return;
  info.GetReturnValue().Set(info[0].As<v8::Number>()->Value() + info[1].As<v8::Number>()->Value());
}

void measure_calls_to_host(devir::Runtime& runtime) {
  runtime.define("add", [](double a, double b) { return a + b; });
  devir::with_v8(runtime, [&](v8::Isolate*, v8::Local<v8::Context> context) {
    runtime.define("rawAdd", v8::Function::New(context, raw_add).ToLocalChecked().As<v8::Value>());
  });
  auto time_calls_of = [&](const std::string& name) {
    const auto loop = runtime.eval("(n) => { for (let i = 0; i < n; i++) " + name + "(i, 1) }");
    return time_each(2'000'000, [&](int count) { loop(count); });
  };
  std::printf("JavaScript calls C++            %.1f ns, raw V8 %.1f ns\n", time_calls_of("add"),
              time_calls_of("rawAdd"));
}

/// Both sides enter the isolate and its context, and catch exceptions, for each call.
void measure_calls_to_script(devir::Runtime& runtime) {
  const devir::Value add = runtime.eval("(a, b) => a + b");
  const double ours = time_each(500'000, [&](int count) {
    while (count-- > 0) add.call<double>(count, 1);
  });

  v8::Isolate* isolate = nullptr;
  v8::Global<v8::Context> kept_context;
  v8::Global<v8::Function> kept_add;
  devir::with_v8(runtime, [&](v8::Isolate* own, v8::Local<v8::Context> context) {
    isolate = own;
    kept_context.Reset(own, context);
    kept_add.Reset(own, add.local().as<v8::Local<v8::Value>>().As<v8::Function>());
  });
  const double raw = time_each(500'000, [&](int count) {
    while (count-- > 0) {
      const v8::Isolate::Scope entered(isolate);
      const v8::HandleScope handles(isolate);
      const auto context = kept_context.Get(isolate);
      const v8::Context::Scope current(context);
      const v8::TryCatch catcher(isolate);
      v8::Local<v8::Value> values[] = {v8::Number::New(isolate, count),
                                       v8::Number::New(isolate, 1)};
      auto sum = kept_add.Get(isolate)->Call(context, v8::Undefined(isolate), 2, values);
      sum.ToLocalChecked()->NumberValue(context).Check();
    }
  });
  std::printf("C++ calls JavaScript            %.1f ns, raw V8 %.1f ns\n", ours, raw);
}

}  // namespace

/// The argument is the number of create-and-destroy cycles.
int main(int argc, char** argv) {
  devir::Platform platform;
  devir::Runtime first(platform);
  measure_calls_to_host(first);
  measure_calls_to_script(first);
  measure_creation(platform);
  measure_cycles(platform, argc > 1 ? std::stoi(argv[1]) : 10'000);
}
