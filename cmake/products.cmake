# What users get: the library with the public API, and the executable.
file(GLOB_RECURSE api_sources CONFIGURE_DEPENDS src/api/*.cc)
add_library(devir_api STATIC ${api_sources})
target_link_libraries(devir_api PUBLIC devir_core devir_image)
target_precompile_headers(devir_api REUSE_FROM devir_core)

# The executable links everything in, which saves loading one more library at start-up.
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cc)
add_executable(devir ${cli_sources})
target_link_libraries(devir PRIVATE devir_api)
