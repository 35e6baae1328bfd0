#include <pthread.h>

#include <catch2/generators/catch_generators.hpp>
#include <filesystem>
#include <fstream>

#include "api/thrown.h"

using namespace std::chrono_literals;
namespace fs = std::filesystem;

namespace {

devir::Error ending_of(std::string_view source, devir::Options options = {}) {
  devir::Runtime runtime(test_platform(), std::move(options));
  const devir::Error error = thrown_by([&] {
    runtime.eval(source);
    runtime.run();
  });
  CHECK(thrown_by(runtime, "1").kind() == error.kind());
  return error;
}

/// Holds open/, with links out of it, and secret/.
struct Folders {
  Folders() {
    fs::create_directories(root / "open");
    fs::create_directories(root / "secret");
    std::ofstream(root / "open/a.js") << "module.exports = 1";
    std::ofstream(root / "secret/b.js") << "module.exports = 2";
    fs::create_symlink("../secret", root / "open/link");
    fs::create_symlink("../secret/new", root / "open/dangling");
  }
  ~Folders() { fs::remove_all(root); }

  fs::path root = fs::temp_directory_path() / ("devir-grants-" + std::to_string(getpid()));
};

}  // namespace

TEST_CASE("the time limit ends a script that never yields", "[api]") {
  const char* source = GENERATE(
      "for (;;) try { for (;;); } catch {} finally { continue }",
      "(function again() { Promise.resolve().then(again) })()",
      "(function again() { process.nextTick(again) })()",
      "setTimeout(() => /(a+)+$/.test('a'.repeat(60) + 'b'))",
      "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)",
      "for (;;) try { require('node:vm').runInThisContext('for (;;);', { timeout: 1 }) } catch {}");
  CHECK(ending_of(source, {.time_limit = 50ms}).kind() == Kind::kTimeLimit);
}

TEST_CASE("the memory limit ends a script that hoards", "[api]") {
  const char* source = GENERATE("const all = []; for (;;) all.push({ all })",
                                "const all = new Map(); for (let i = 0; ; i++) all.set(i, `${i}`)",
                                "const all = []; for (;;) all.push(new ArrayBuffer(1e6))",
                                "const all = []; for (;;) all.push(new SharedArrayBuffer(1e6))",
                                "const all = []; for (;;) all.push(Buffer.from('a'.repeat(1e5)))",
                                "try { Buffer.alloc(1e9, 1) } catch {} for (;;);",
                                "let text = 'ab'; for (;;) (text += text).indexOf('c')",
                                "globalThis.all = new Array(3e7).fill(1.5); for (;;);",
                                "const all = []; setInterval(() => all.push(new Uint8Array(4e6)))");
  CAPTURE(source);
  CHECK(ending_of(source, {.memory_limit = 32 << 20}).kind() == Kind::kMemoryLimit);
}

TEST_CASE("one call that asks for more than the memory limit ends only the runtime", "[api]") {
  const auto* source = GENERATE("new Array(1e9).fill(0)", "Array.from({ length: 1e9 })",
                                "'a'.repeat(4e8).split('')", "''.padEnd(4e8).match(/ /g)",
                                "let s = 'a'; for (let i = 0; i < 28; i++) s += s; s.split('')");
  CAPTURE(source);
  CHECK(ending_of(source, {.memory_limit = 32 << 20}).kind() == Kind::kMemoryLimit);
}

TEST_CASE("a memory limit leaves the built-ins as they are for what fits", "[api]") {
  devir::Runtime runtime(test_platform(), {.memory_limit = 32 << 20});
  const auto* source =
      GENERATE("new Array(1e9).fill(7, -2).at(-1) === 7", "Array.from('ab').join() === 'a,b'",
               "'a'.repeat(2).padStart(3, '-').split('').join() === '-,a,a'",
               "[].fill.name === 'fill' && Array.from.length === 1",
               "try { 'a'.repeat(1e10) } catch (error) { error instanceof RangeError }");
  CAPTURE(source);
  CHECK(runtime.eval<bool>(source));
}

TEST_CASE("garbage does not count against the memory limit", "[api]") {
  devir::Runtime runtime(test_platform(), {.memory_limit = 32 << 20});
  CHECK(runtime.eval<int>(
            "let n = 0; for (; n < 200; n++) [new ArrayBuffer(4e6), new Array(1e5).fill(n)]; n") ==
        200);
}

TEST_CASE("process.exit and uncaught errors end only the runtime", "[api]") {
  const auto exit = ending_of("try { process.exit(3) } finally { for (;;); }");
  CHECK(exit.kind() == Kind::kExit);
  CHECK(exit.exit_code() == 3);
  const auto uncaught = ending_of("setTimeout(() => { throw new URIError('late') })");
  CHECK(uncaught.kind() == Kind::kUncaught);
  CHECK(uncaught.name() == "URIError");
  CHECK(ending_of("void Promise.reject(1)").kind() == Kind::kUncaught);
}

TEST_CASE("deep recursion on a small stack is a RangeError", "[api]") {
  test_platform();
  std::string name;
  auto body = [](void* result) -> void* {
    *static_cast<std::string*>(result) =
        devir::Runtime(test_platform())
            .eval<std::string>(
                "try { (function deep() { deep() })() } catch (error) { error.name }");
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 512 << 10);
  pthread_t thread{};
  REQUIRE(pthread_create(&thread, &attributes, body, &name) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  CHECK(name == "RangeError");
}

TEST_CASE("output, arguments, variables and the directory are the runtime's own", "[api]") {
  std::string output;
  const fs::path before = fs::current_path();
  devir::Runtime runtime(test_platform(), {.permissions = {.read = {"/"}},
                                           .arguments = {"one"},
                                           .environment = {{"MINE", "1"}},
                                           .directory = "/usr",
                                           .on_stdout = [&](auto text) { output += text; }});
  runtime.eval(R"(console.log(process.argv[1], Object.keys(process.env).join(), process.cwd());
                  process.stdout.write('stream ');
                  require('node:fs').writeSync(1, 'descriptor');
                  process.env.DEVIR_LEAK = 1;
                  process.chdir('/'))");
  CHECK(output == "one MINE /usr\nstream descriptor");
  CHECK(std::getenv("DEVIR_LEAK") == nullptr);
  CHECK(fs::current_path() == before);
}

TEST_CASE("a runtime reaches nothing that it was not granted", "[api]") {
  const Folders folders;
  devir::Runtime runtime(test_platform(), {.permissions = {.read = {"."}, .write = {"."}},
                                           .directory = folders.root / "open"});
  runtime.eval("const fs = require('node:fs')");
  CHECK(runtime.eval<int>("fs.writeFileSync('c', ''); require('./a.js')") == 1);

  for (const char* attempt : {
           "fs.readFileSync('../secret/b.js')",
           "fs.readFileSync('link/b.js')",
           "fs.promises.readdir('link/..')",
           "fs.writeFileSync('dangling', '')",
           "fs.writeFileSync('../open-too', '')",
           "fs.linkSync('../secret/b.js', 'hard')",
           "fs.symlinkSync('../secret', 'another')",
           "fs.cpSync('link/b.js', 'copy')",
           "require('../secret/b.js')",
           "import('./link/b.js')",
           "require('node:module').enableCompileCache('../secret')",
           "require('node:child_process').spawnSync('true')",
           "new (require('node:worker_threads').Worker)('', { eval: true })",
           ("require('node:events').once(require('node:net').createServer().listen(0, "
            "'127.0.0.1'), "
            "'listening')"),
       }) {
    CAPTURE(attempt);
    CHECK(thrown_by(runtime, attempt).code() == "ERR_ACCESS_DENIED");
  }
}

TEST_CASE("a worker has no more grants than its runtime", "[api]") {
  devir::Runtime runtime(test_platform(), {.permissions = {.workers = true}});
  CHECK(thrown_by(runtime, R"(
    const { Worker } = require('node:worker_threads');
    const worker = new Worker('require("node:fs").readdirSync("/")', { eval: true, execArgv: ['--allow-fs-read=*'] });
    require('node:events').once(worker, 'exit'))")
            .code() == "ERR_ACCESS_DENIED");
}

TEST_CASE("the file that the host runs needs no grant", "[api]") {
  const Folders folders;
  devir::Runtime runtime(test_platform());
  runtime.run_file((folders.root / "open/a.js").native());
  CHECK(runtime.run() == 0);
  CHECK(runtime.import((folders.root / "secret/b.js").native()).get<int>("default") == 2);
}
