# devir_core: every layer below the public API, without the JavaScript.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS
  src/support/*.cc src/loop/*.cc src/engine/*.cc src/runtime/*.cc src/modules/*.cc
  src/bindings/*.cc)

# A file NAME_binding.cc is the module `native:NAME`.
foreach(source ${core_sources})
  if(source MATCHES "/([a-z0-9_]+)_binding\\.cc$")
    string(APPEND BINDING_DECLARATIONS "extern const Binding ${CMAKE_MATCH_1}_binding;\n")
    string(APPEND BINDING_ROWS "    {\"${CMAKE_MATCH_1}\", &${CMAKE_MATCH_1}_binding},\n")
  endif()
endforeach()
configure_file(cmake/all_bindings.cc.in all_bindings.cc @ONLY)

add_library(devir_settings INTERFACE)
target_include_directories(devir_settings INTERFACE src src/api/include)
target_compile_definitions(devir_settings INTERFACE DEVIR_VERSION="${PROJECT_VERSION}")
# V8 is built without run-time type information, so what derives from its classes can have none.
target_compile_options(devir_settings INTERFACE
  $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti -Wall -Wextra -Werror
  -Wno-missing-field-initializers -Wno-maybe-uninitialized>)
target_link_libraries(devir_settings INTERFACE devir_libraries)

set(precompiled_headers
  <v8.h> <v8-cppgc.h> <cppgc/allocation.h> <cppgc/persistent.h> <uv.h>
  <algorithm> <array> <atomic> <chrono> <cmath> <deque> <expected> <functional> <list> <map>
  <memory> <mutex> <optional> <ranges> <span> <string> <unordered_map> <variant> <vector>)

if(DEVIR_SANITIZE)
  include(cmake/sanitizers.cmake)
endif()

add_library(devir_core STATIC ${core_sources} ${PROJECT_BINARY_DIR}/all_bindings.cc)
target_link_libraries(devir_core PUBLIC devir_settings)
target_precompile_headers(devir_core PRIVATE ${precompiled_headers})
