// Loads library_host.cc as a plug-in of a program that knows nothing of devir.

#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char** argv) {
  void* library = argc > 1 ? dlopen(argv[1], RTLD_NOW) : NULL;
  if (library == NULL) {
    fprintf(stderr, "%s\n", dlerror());
    return 1;
  }
  int (*evaluate)(const char*) = dlsym(library, "evaluate");
  return evaluate("require('node:path').join('a', 'b').length") != 3;
}
