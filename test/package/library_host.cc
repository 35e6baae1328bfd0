// A host that is a shared library.

#include <devir/devir.h>

extern "C" int evaluate(const char* source) {
  devir::Platform platform;
  return devir::Runtime(platform).eval<int>(source);
}
