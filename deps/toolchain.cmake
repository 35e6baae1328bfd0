# Builds with the compiler and libraries that deps/setup installed.
if(DEFINED ENV{DEVIR_DEPS})
  set(DEVIR_DEPS $ENV{DEVIR_DEPS} CACHE PATH "Where deps/setup installed the dependencies")
else()
  set(DEVIR_DEPS ${CMAKE_CURRENT_LIST_DIR}/installed CACHE PATH "Where deps/setup installed the dependencies")
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES DEVIR_DEPS)

set(DEVIR_PREFIX ${DEVIR_DEPS}/conda)
if(NOT EXISTS ${DEVIR_PREFIX})
  message(FATAL_ERROR "The dependencies are not installed: run deps/setup first.")
endif()

set(CMAKE_C_COMPILER ${DEVIR_PREFIX}/bin/x86_64-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${DEVIR_PREFIX}/bin/x86_64-conda-linux-gnu-g++)
set(CMAKE_PREFIX_PATH ${DEVIR_PREFIX})

# The sloppiness lets ccache store what is compiled with a precompiled header.
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH checkout)
set(CMAKE_C_COMPILER_LAUNCHER
  ${DEVIR_PREFIX}/bin/ccache base_dir=${checkout} hash_dir=false depend_mode=true
  sloppiness=pch_defines,time_macros,include_file_mtime,include_file_ctime)
set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_C_COMPILER_LAUNCHER})
