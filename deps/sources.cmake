# The libraries that are compiled here. V8's library exports other versions of both under the same
# names, so ours are static and hidden.
include(FetchContent)

foreach(name llhttp ada)
  string(TOUPPER ${name} upper)
  if(EXISTS ${DEVIR_DEPS}/sources/${name})
    set(FETCHCONTENT_SOURCE_DIR_${upper} ${DEVIR_DEPS}/sources/${name})
  endif()
endforeach()

# SOURCE_SUBDIR names no folder, which leaves the projects' own build files unused.
FetchContent_Declare(llhttp
  GIT_REPOSITORY https://github.com/nodejs/llhttp.git
  GIT_TAG release/v9.4.3
  GIT_SHALLOW ON
  SOURCE_SUBDIR none)
FetchContent_Declare(ada
  GIT_REPOSITORY https://github.com/ada-url/ada.git
  GIT_TAG v3.4.4
  GIT_SHALLOW ON
  SOURCE_SUBDIR none)
FetchContent_MakeAvailable(llhttp ada)

file(GLOB llhttp_sources ${llhttp_SOURCE_DIR}/src/*.c)
add_library(llhttp STATIC ${llhttp_sources})
target_include_directories(llhttp SYSTEM PUBLIC ${llhttp_SOURCE_DIR}/include)

add_library(ada STATIC ${ada_SOURCE_DIR}/src/ada.cpp)
target_include_directories(ada SYSTEM PUBLIC ${ada_SOURCE_DIR}/include PRIVATE ${ada_SOURCE_DIR}/src)
target_compile_definitions(ada PUBLIC ADA_INCLUDE_URL_PATTERN=1)
# All of ada is one file, in which GCC's usual budget for inlining runs out before the parser.
target_compile_options(ada PRIVATE -O3 --param=inline-unit-growth=400)
