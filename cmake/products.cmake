# What users get: the library with the public API, and the executable.
file(GLOB_RECURSE api_sources CONFIGURE_DEPENDS src/api/*.cc)
add_library(devir_api STATIC ${api_sources})
target_link_libraries(devir_api PUBLIC devir_core devir_image)
if(DEVIR_SANITIZE)
  target_compile_options(devir_api PRIVATE ${sanitized_options})
  target_precompile_headers(devir_api REUSE_FROM devir_checked)
else()
  target_precompile_headers(devir_api REUSE_FROM devir_core)
endif()
# A host that catches an Error may ask for its type.
set_source_files_properties(src/api/error.cc PROPERTIES
  COMPILE_OPTIONS -frtti SKIP_PRECOMPILE_HEADERS ON)

add_library(devir_shared SHARED $<TARGET_OBJECTS:devir_api>)
target_link_libraries(devir_shared PRIVATE devir_core devir_image)
target_include_directories(devir_shared INTERFACE src/api/include)
target_link_options(devir_shared PRIVATE
  LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
set_target_properties(devir_shared PROPERTIES
  OUTPUT_NAME devir SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# The executable links everything in, which saves loading one more library at start-up.
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cc)
add_executable(devir ${cli_sources})
target_link_libraries(devir PRIVATE devir_api)

add_executable(embedding_bench EXCLUDE_FROM_ALL tools/bench/embedding/embedding.cc)
target_link_libraries(embedding_bench PRIVATE devir_shared deps::v8)
