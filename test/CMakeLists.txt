find_package(Catch2 3 REQUIRED)

file(GLOB_RECURSE cpp_tests CONFIGURE_DEPENDS cpp/*.cc)
add_executable(devir_tests ${cpp_tests})
target_link_libraries(devir_tests PRIVATE devir_api Catch2::Catch2)
target_include_directories(devir_tests PRIVATE cpp)
target_compile_options(devir_tests PRIVATE -O0)
target_precompile_headers(devir_tests PRIVATE <catch2/catch_test_macros.hpp> <functional> <thread>)
add_test(NAME cpp COMMAND devir_tests)

# Each file NAME.test.js is an ES module that uses node:test.
file(GLOB_RECURSE js_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.test.js)
foreach(file ${js_tests})
  string(REPLACE ".test.js" "" name ${file})
  add_test(NAME ${name} COMMAND devir ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endforeach()

include(package/examples.cmake)
