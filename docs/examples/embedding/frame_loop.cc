// A host with a loop of its own. It draws a frame every 16 ms, and between frames sleeps in one
// poll() that the script's timers and I/O can end early.

#include <devir/devir.h>
#include <poll.h>

#include <algorithm>
#include <chrono>
#include <iostream>

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

struct Sprite {
  std::string name;
  double x = 0;

  explicit Sprite(std::string given) : name(std::move(given)) {}
  void move(double distance) { x += distance; }
};

constexpr const char* kScript = R"(
  const { Sprite, loadSpeed } = require('host:game');

  class Runner extends Sprite {
    speed = 0;
    update() { this.move(this.speed); }
  }

  const hero = new Runner('hero');
  setTimeout(async () => {
    hero.speed = await loadSpeed(hero.name);
    console.log(`${hero.name} starts to run`);
  }, 20);
  hero
)";

void serve_until(devir::Runtime& runtime, Clock::time_point deadline) {
  for (auto now = Clock::now(); now < deadline; now = Clock::now()) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - now);
    const auto wait = std::min(left, runtime.timeout().value_or(left));
    pollfd events{.fd = runtime.descriptor(), .events = POLLIN, .revents = 0};
    poll(&events, 1, static_cast<int>(wait.count()));
    runtime.run_once();
  }
}

int main() {
  devir::Module game;
  game.define(devir::Class<Sprite>("Sprite")
                  .constructor<std::string>()
                  .method("move", &Sprite::move)
                  .property("name", &Sprite::name)
                  .property("x", &Sprite::x));
  game.define("loadSpeed", devir::async([](const std::string& name) { return name.size(); }));

  devir::Platform platform;
  devir::Runtime runtime(platform, {.time_limit = 5s});
  runtime.define_module("host:game", game);
  const devir::Value hero = runtime.eval(kScript, "game.js");
  const auto sprite = hero.as<std::shared_ptr<Sprite>>();

  while (sprite->x < 20) {
    hero.invoke("update");
    serve_until(runtime, Clock::now() + 16ms);
  }
  std::cout << sprite->name << " arrives at " << sprite->x << '\n';
}
