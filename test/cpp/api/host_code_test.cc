#include <devir/raw_v8.h>

#include <numeric>

#include "api/thrown.h"

namespace {

struct Counter {
  int count;
  const std::string unit = "ticks";

  explicit Counter(int start) : count(start) {}
  int add(int amount) { return count += amount; }
};

devir::Class<Counter> counter_class() {
  return devir::Class<Counter>("Counter")
      .constructor<int>()
      .method("add", &Counter::add)
      .method("take",
              [](Counter& self, Counter& other) { self.count += std::exchange(other.count, 0); })
      .property("count", &Counter::count)
      .property("unit", &Counter::unit)
      .property("twice", [](const Counter& self) { return self.count * 2; })
      .static_method("zero", [] { return Counter(0); });
}

}  // namespace

TEST_CASE("a host function converts its arguments by their types", "[api]") {
  devir::Runtime runtime(test_platform());
  runtime.define("sum", [](std::span<const uint8_t> bytes) {
    return std::reduce(bytes.begin(), bytes.end(), 0);
  });
  runtime.define("greet", [](std::string_view name, std::optional<std::string> end) {
    return std::string(name) + end.value_or("!");
  });
  runtime.define("twice", [](const std::function<int(int)>& step) { return step(step(1)); });
  CHECK(runtime.eval<int>("sum(Buffer.from([1, 2, 3]))") == 6);
  CHECK(runtime.eval<std::string>("greet('a') + greet('b', '?') + greet.name") == "a!b?greet");
  CHECK(runtime.eval<int>("twice((n) => n * 3)") == 9);
}

TEST_CASE("a wrong argument is a TypeError that names it", "[api]") {
  devir::Runtime runtime(test_platform());
  runtime.define("area", [](double width, double height) { return width * height; },
                 {"width", "height"});
  const auto error = thrown_by(runtime, "area(1, 'two')");
  CHECK(error.name() == "TypeError");
  CHECK(error.code() == "ERR_INVALID_ARG_TYPE");
  CHECK(error.message().contains("height"));
}

TEST_CASE("exceptions cross the boundary both ways", "[api]") {
  devir::Runtime runtime(test_platform());
  runtime.define("fail", [] { throw devir::Error("no", "E_NO"); });
  runtime.define("failOddly", [] { throw 1; });
  runtime.define("pass", [](const devir::Value& callback) { callback(); });
  CHECK(runtime.eval<std::string>("try { fail() } catch (error) { error.code }") == "E_NO");
  CHECK(runtime.eval<bool>("try { failOddly() } catch (error) { error instanceof Error }"));
  CHECK(runtime.eval<bool>(
      "const mine = {}; try { pass(() => { throw mine }) } catch (e) { e === mine }"));
  CHECK(thrown_by(runtime, "(function deep() { pass(deep) })()").kind() == Kind::kException);
}

TEST_CASE("scripts use and extend a host class", "[api]") {
  devir::Runtime runtime(test_platform());
  runtime.define(counter_class());
  const auto shared = std::make_shared<Counter>(1);
  runtime.define("shared", shared);

  CHECK(runtime.eval<int>(
            "class Sub extends Counter {}; const sub = new Sub(2); sub.add(3); sub.twice") == 10);
  runtime.eval("shared.take(sub); shared.count += 1; shared.unit = 'other'");
  CHECK(shared->count == 7);
  CHECK(runtime.eval<Counter>("Counter.zero()").unit == "ticks");
  for (const char* misuse : {"Counter(1)", "new Counter('1')", "shared.take({})",
                             "shared.add.call({}, 1)", "shared.take(Object.create(shared))"}) {
    CHECK(thrown_by(runtime, misuse).name() == "TypeError");
  }
}

TEST_CASE("a runtime releases the host's objects", "[api]") {
  const auto shared = std::make_shared<Counter>(1);
  {
    devir::Runtime runtime(test_platform());
    runtime.define(counter_class());
    runtime.define("shared", shared);
    runtime.define("read", [shared, cycle = runtime.global()] { return shared->count; });
  }
  CHECK(shared.use_count() == 1);
}

TEST_CASE("scripts import and require a host module", "[api]") {
  devir::Runtime runtime(test_platform());
  runtime.define_module("host:tools", devir::Module().define("one", 1).define(counter_class()));
  CHECK(runtime.eval<int>("require('host:tools').one") == 1);
  CHECK(runtime.eval("import('host:tools').then(({ Counter }) => new Counter(4).count)")
            .wait<int>() == 4);
}

TEST_CASE("asynchronous host functions settle their promises", "[api]") {
  devir::Runtime runtime(test_platform());
  std::jthread thread;
  runtime.define("size", devir::async([](std::string_view text) { return text.size(); }));
  runtime.define("fail", devir::async([] { throw devir::Error("no", "E_NO"); }));
  runtime.define("forget", [] { return devir::Promise<int>(); });
  runtime.define("later", [&] {
    const devir::Promise<std::string> promise;
    thread = std::jthread([promise] { promise.resolve("done"); });
    return promise;
  });
  CHECK(runtime.eval("size('four')").wait<int>() == 4);
  CHECK(runtime.eval("later()").wait<std::string>() == "done");
  CHECK(thrown_by(runtime, "fail()").code() == "E_NO");
  CHECK(thrown_by(runtime, "forget()").code() == "ERR_UNSETTLED_PROMISE");
  CHECK(runtime.run() == 0);
}

TEST_CASE("a host reaches V8 itself", "[api]") {
  devir::Runtime runtime(test_platform());
  runtime.define("isDate", [](v8::Local<v8::Value> value) { return value->IsDate(); });
  devir::with_v8(runtime, [](v8::Isolate* isolate, v8::Local<v8::Context> context) {
    const auto name = v8::String::NewFromUtf8Literal(isolate, "today");
    context->Global()->Set(context, name, v8::Date::New(context, 0).ToLocalChecked()).Check();
  });
  CHECK(runtime.eval<bool>("isDate(today)"));
}
