#include <map>

#include "api/thrown.h"

namespace {

struct Point {
  double x;
  double y;
};

}  // namespace

template <>
struct devir::Converter<Point> {
  static Point from_js(Local value) { return {value["x"].as<double>(), value["y"].as<double>()}; }
  static Local to_js(Point point) { return Local::object().set("x", point.x).set("y", point.y); }
};

TEST_CASE("values come back as they went in", "[api]") {
  devir::Runtime runtime(test_platform());
  const devir::Value echo = runtime.eval("(value) => value");
  auto survives = [&]<class T>(const T& value) { return echo.call<T>(value) == value; };

  CHECK(survives(true));
  CHECK(survives(-1.5));
  CHECK(survives(INT64_MIN));
  CHECK(survives(UINT64_MAX));
  CHECK(survives(std::string("dö\0ngü", 8)));
  CHECK(survives(std::optional<int>()));
  CHECK(survives(std::vector<std::optional<int>>{1, std::nullopt}));
  CHECK(survives(std::vector<uint8_t>{0, 255}));
  CHECK(survives(std::tuple<int, std::string>{1, "a"}));
  CHECK(survives(std::map<std::string, std::vector<int>>{{"__proto__", {1}}, {"b", {}}}));
  CHECK(survives(std::map<int, bool>{{1, true}}));
  CHECK(echo.call<Point>(Point{.x = 1, .y = 2}).y == 2);
}

TEST_CASE("a value is never coerced", "[api]") {
  devir::Runtime runtime(test_platform());
  CHECK(thrown_by([&] { runtime.eval<int>("'1'"); }).code() == "ERR_INVALID_ARG_TYPE");
  CHECK(thrown_by([&] { runtime.eval<int>("1.5"); }).code() == "ERR_OUT_OF_RANGE");
  CHECK(thrown_by([&] { runtime.eval<uint8_t>("256"); }).kind() == Kind::kConversion);
  CHECK(thrown_by([&] { runtime.eval<int64_t>("2 ** 63"); }).kind() == Kind::kConversion);
  CHECK(runtime.eval<int>("2n") == 2);
}

TEST_CASE("a buffer shares its memory, and outlives the runtime", "[api]") {
  devir::Buffer kept;
  {
    devir::Runtime runtime(test_platform());
    const devir::Buffer ours(2);
    runtime.define("ours", ours);
    kept = runtime.eval<devir::Buffer>(
        "ours[1] = 7; globalThis.theirs = new Uint8Array([1, 2, 3]).subarray(1)");
    CHECK(ours[1] == 7);
    kept[0] = 9;
    CHECK(runtime.eval<int>("theirs[0]") == 9);
  }
  CHECK(kept.size() == 2);
  CHECK(kept[1] == 3);
}

TEST_CASE("a JavaScript error arrives with its parts, and the runtime goes on", "[api]") {
  devir::Runtime runtime(test_platform());
  const auto error = thrown_by([&] {
    runtime.eval("throw Object.assign(new RangeError('far'), { code: 'E_FAR', by: 3 })", "far.js");
  });
  CHECK(error.message() == "far");
  CHECK(error.name() == "RangeError");
  CHECK(error.code() == "E_FAR");
  CHECK(error.stack().contains("far.js:1"));
  CHECK(error.value().get<int>("by") == 3);
  CHECK(thrown_by(runtime, "(").name() == "SyntaxError");
  CHECK(runtime.eval<int>("1") == 1);
}

TEST_CASE("waiting for a promise turns the loop", "[api]") {
  devir::Runtime runtime(test_platform());
  CHECK(runtime.eval("new Promise((resolve) => setTimeout(resolve, 1, 5))").wait<int>() == 5);
  CHECK(thrown_by(runtime, "Promise.reject(new TypeError())").kind() == Kind::kException);
  CHECK(thrown_by(runtime, "new Promise(() => {})").code() == "ERR_UNSETTLED_PROMISE");
  CHECK(runtime.run() == 0);
}

TEST_CASE("a rejection that the host drops is unhandled", "[api]") {
  devir::Runtime runtime(test_platform());
  runtime.eval("Promise.reject(new TypeError())");
  CHECK(thrown_by([&] { runtime.run(); }).kind() == Kind::kUncaught);
}

TEST_CASE("the host imports a module and calls its exports", "[api]") {
  devir::Runtime runtime(test_platform());
  CHECK(runtime.import("node:path").invoke<std::string>("join", "a", "b") == "a/b");
  const auto module = runtime.import("data:text/javascript,export class Box { size = 2 }");
  CHECK(module["Box"].construct().get<int>("size") == 2);
}

TEST_CASE("a value throws outside its runtime", "[api]") {
  auto runtime = std::make_unique<devir::Runtime>(test_platform());
  devir::Runtime other(test_platform());
  const devir::Value object = runtime->eval("({})");
  const auto callback = runtime->eval<std::function<int()>>("() => 1");

  CHECK(thrown_by([&] { other.define("stolen", object); }).kind() == Kind::kUsage);
  std::optional<devir::Error> error;
  std::thread([&] {
    try {
      callback();
    } catch (const devir::Error& thrown) {
      error = thrown;
    }
  }).join();
  CHECK((error && error->kind() == Kind::kUsage));

  runtime.reset();
  CHECK(thrown_by([&] { return object["x"]; }).kind() == Kind::kStopped);
  CHECK(thrown_by(callback).kind() == Kind::kStopped);
}
