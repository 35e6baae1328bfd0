cmake_minimum_required(VERSION 3.28)

if(NOT DEFINED CMAKE_TOOLCHAIN_FILE)
  set(CMAKE_TOOLCHAIN_FILE ${CMAKE_CURRENT_SOURCE_DIR}/deps/toolchain.cmake)
endif()
project(devir VERSION 0.1.0 LANGUAGES C CXX ASM)

set(DEVIR_SANITIZE "" CACHE STRING "Matches the sources to build with AddressSanitizer and UBSan")

include(cmake/compiler.cmake)
include(deps/sources.cmake)
include(deps/libraries.cmake)
include(cmake/core.cmake)
include(cmake/trace_page.cmake)
include(cmake/image.cmake)
include(cmake/products.cmake)
include(cmake/install.cmake)

enable_testing()
add_subdirectory(test)
