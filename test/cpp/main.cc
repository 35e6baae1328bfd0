#include <catch2/catch_session.hpp>

#include "platform.h"

devir::Platform& test_platform() {
  static devir::Platform platform;
  return platform;
}

int main(int argc, char** argv) {
  return Catch::Session().run(argc, argv);
}
