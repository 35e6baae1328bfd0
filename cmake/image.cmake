# devir_image: lib/, its code caches and the snapshot, as one object file.
add_executable(build_image tools/image/build_image.cc tools/image/module_wrapper.cc)
target_link_libraries(build_image PRIVATE devir_core)

set(packages ${DEVIR_DEPS}/node_modules)
set(modules
  internal/vendor/acorn=${packages}/acorn/dist/acorn.js
  internal/vendor/amaro=${packages}/amaro/lib/wasm.js
  internal/vendor/cjs-module-lexer=${packages}/cjs-module-lexer/lexer.js)

file(GLOB_RECURSE library_files CONFIGURE_DEPENDS lib/*.js)
foreach(file ${library_files})
  file(RELATIVE_PATH id ${PROJECT_SOURCE_DIR}/lib ${file})
  string(REGEX REPLACE "\\.js$" "" id ${id})
  list(APPEND modules ${id}=${file})
endforeach()

set(image ${PROJECT_BINARY_DIR}/image.bin)
set(wrapper ${PROJECT_SOURCE_DIR}/tools/image/wrap_module.js)
add_custom_command(OUTPUT ${image}
  COMMAND build_image ${image} ${wrapper} ${modules}
  DEPENDS build_image ${wrapper} ${library_files}
  COMMENT "Building the snapshot and the code caches"
  VERBATIM)

add_library(devir_image STATIC src/api/embedded_image.S)
target_compile_definitions(devir_image PRIVATE IMAGE_FILE="${image}")
set_source_files_properties(src/api/embedded_image.S PROPERTIES OBJECT_DEPENDS ${image})
