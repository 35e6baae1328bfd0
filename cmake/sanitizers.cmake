# Moves the sources that match DEVIR_SANITIZE out of `core_sources`, into objects of their own that
# are built with AddressSanitizer and UBSan. The others keep the release build's commands, and so
# come from ccache.

# V8 has no run-time type information, which the vptr check needs.
set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
add_link_options(${sanitizers})

set(checked_sources ${core_sources})
list(FILTER checked_sources INCLUDE REGEX ${DEVIR_SANITIZE})
list(REMOVE_ITEM core_sources ${checked_sources})

set(sanitized_options -Og -g1 ${sanitizers})
add_library(devir_checked OBJECT ${checked_sources})
target_link_libraries(devir_checked PRIVATE devir_settings)
target_compile_options(devir_checked PRIVATE ${sanitized_options})
target_precompile_headers(devir_checked PRIVATE ${precompiled_headers})
list(APPEND core_sources $<TARGET_OBJECTS:devir_checked>)

# At -Og GCC refuses the inlining that xxHash insists on.
set_source_files_properties(src/modules/cache_store.cc PROPERTIES
  COMPILE_DEFINITIONS XXH_NO_INLINE_HINTS)
