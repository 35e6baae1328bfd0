# What users get: the library with the public API, and the executable.
file(GLOB_RECURSE api_sources CONFIGURE_DEPENDS src/api/*.cc)
add_library(devir_api OBJECT ${api_sources})
target_link_libraries(devir_api PUBLIC devir_settings)
target_precompile_headers(devir_api REUSE_FROM devir_core)

# The executable and the tests link everything in, which saves loading a library at start-up.
add_library(devir_whole INTERFACE)
target_link_libraries(devir_whole INTERFACE devir_settings
  $<TARGET_OBJECTS:devir_core> $<TARGET_OBJECTS:devir_api> $<TARGET_OBJECTS:devir_image>)
add_dependencies(devir_whole devir_core devir_api devir_image)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cc)
add_executable(devir ${cli_sources})
target_link_libraries(devir PRIVATE devir_whole)
