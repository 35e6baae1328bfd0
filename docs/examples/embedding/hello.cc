#include <devir/devir.h>

#include <iostream>

int main() {
  devir::Platform platform;  // One per process; outlives every runtime.
  devir::Runtime runtime(platform);
  runtime.define("add", [](double a, double b) { return a + b; });
  std::cout << runtime.eval<double>("add(40, 2)") << '\n';  // Throws devir::Error.
  return runtime.run();
}
