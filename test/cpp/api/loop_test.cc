#include <poll.h>

#include "api/thrown.h"

TEST_CASE("run ends the program and leaves the runtime usable", "[api]") {
  devir::Runtime runtime(test_platform());
  runtime.eval(
      "let log = ''; process.on('exit', () => log += 'x'); setTimeout(() => { log += 't'; "
      "process.exitCode = 4 })");
  CHECK(runtime.run() == 4);
  CHECK(runtime.eval<std::string>("log") == "tx");
}

TEST_CASE("a host's own loop drives the runtime, and sleeps when that is idle", "[api]") {
  devir::Runtime runtime(test_platform());
  runtime.eval(
      "let done; setTimeout(() => require('node:crypto').pbkdf2('a', 'b', 1e4, 8, 'sha1', () => "
      "done = true), 20)");
  int turns = 0;
  for (; runtime.run_once(); ++turns) {
    const auto timeout = runtime.timeout();
    pollfd events{.fd = runtime.descriptor(), .events = POLLIN, .revents = 0};
    poll(&events, 1, timeout ? static_cast<int>(timeout->count()) : -1);
  }
  CHECK(runtime.eval<bool>("done"));
  CHECK(turns < 20);
  CHECK(runtime.timeout() != std::chrono::milliseconds(0));
}

TEST_CASE("the host reads the loop's statistics", "[api]") {
  devir::Runtime runtime(test_platform());
  runtime.eval("setTimeout(() => {}, 1); setImmediate(() => {}); setImmediate(() => {})");
  const devir::LoopStatistics before = runtime.loop_statistics();
  CHECK(before.queues.timers == 1);
  CHECK(before.queues.immediates == 2);
  runtime.run();
  const devir::LoopStatistics after = runtime.loop_statistics();
  CHECK(after.turns > before.turns);
  CHECK(after.queues.timers == 0);
}

TEST_CASE("another thread posts to the loop", "[api]") {
  devir::Runtime runtime(test_platform());
  const std::jthread thread([&, hold = runtime.keep_alive()] mutable {
    runtime.post([&] { runtime.eval("process.exitCode = 6"); });
    hold.reset();
  });
  CHECK(runtime.run() == 6);
}

TEST_CASE("what a posted task throws comes out of run", "[api]") {
  devir::Runtime runtime(test_platform());
  runtime.post([&] { runtime.run(); });
  CHECK(thrown_by([&] { runtime.run(); }).kind() == Kind::kUsage);
}

TEST_CASE("another thread stops an endless script", "[api]") {
  devir::Runtime runtime(test_platform());
  std::jthread thread;
  runtime.define("started", [&] { thread = std::jthread([&] { runtime.stop(5); }); });
  runtime.eval("setImmediate(() => { started(); for (;;) try { for (;;); } catch {} })");
  CHECK(runtime.run() == 5);
  CHECK(thrown_by(runtime, "1").kind() == Kind::kStopped);
}

TEST_CASE("runtimes on one thread call each other and go in any order", "[api]") {
  auto first = std::make_unique<devir::Runtime>(test_platform());
  devir::Runtime second(test_platform());
  second.define("ask", [&] {
    return first->eval<int>("20") + devir::Runtime(test_platform()).eval<int>("1");
  });
  CHECK(second.eval<int>("ask() * 2") == 42);
  first.reset();
  CHECK(second.eval<int>("1") == 1);
}

TEST_CASE("1000 runtimes are destroyed with work in flight", "[api]") {
  constexpr std::array kWork = {
      "setInterval(() => {}, 1); setImmediate(() => {})",
      "require('node:fs').readdir('/', () => {}); require('node:fs/promises').open('/dev/null')",
      "require('node:crypto').pbkdf2('a', 'b', 100, 8, 'sha1', () => {})",
      "require('node:zlib').gzip(Buffer.alloc(100_000), () => {})",
      "require('node:net').createServer().listen(0, '127.0.0.1')",
      "const { port1 } = new MessageChannel(); port1.postMessage(new SharedArrayBuffer(8))",
      "new (require('node:worker_threads').Worker)('setInterval(() => {}, 1)', { eval: true })",
      "require('node:vm').runInNewContext('Promise.resolve()', {}, { microtaskMode: "
      "'afterEvaluate' })",
      "new (require('node:v8').Serializer)().writeValue({}); echo(1)",
  };
  const auto token = std::make_shared<int>();
  for (size_t index = 0; index < 1000; ++index) {
    devir::Runtime runtime(test_platform(), {.permissions = devir::Grants::all()});
    runtime.define("token", [token] {});
    runtime.define("echo", devir::async([](int value) { return value; }));
    runtime.eval(kWork[index % kWork.size()]);
    if (index % 2 == 0) runtime.run_once();
  }
  CHECK(token.use_count() == 1);
}
