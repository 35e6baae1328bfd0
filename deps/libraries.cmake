# Imported targets for the prebuilt libraries.

# devir_import(TARGET HEADER LIBRARY_NAMES... [HINT PREFIX] [SUFFIX INCLUDE_SUBFOLDER])
function(devir_import target header)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "HINT;SUFFIX" "")
  find_path(${target}_INCLUDE_DIR ${header} REQUIRED NO_DEFAULT_PATH
    HINTS ${arg_HINT} ${DEVIR_PREFIX} PATH_SUFFIXES include/${arg_SUFFIX} include)
  find_library(${target}_LIBRARY NAMES ${arg_UNPARSED_ARGUMENTS} NAMES_PER_DIR REQUIRED NO_DEFAULT_PATH
    HINTS ${arg_HINT} ${DEVIR_PREFIX} PATH_SUFFIXES lib)
  add_library(deps::${target} SHARED IMPORTED)
  set_target_properties(deps::${target} PROPERTIES
    IMPORTED_LOCATION ${${target}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${${target}_INCLUDE_DIR})
endfunction()

set(V8_ROOT ${DEVIR_PREFIX} CACHE PATH "A build of V8 14.6, with include/ and lib/")
devir_import(v8 v8.h v8 libnode.so.147 HINT ${V8_ROOT} SUFFIX node)
devir_import(uv uv.h uv)
devir_import(simdutf simdutf.h simdutf)
devir_import(crypto openssl/evp.h crypto)
devir_import(ssl openssl/ssl.h ssl)
devir_import(cares ares.h cares)
devir_import(zlib_ng zlib-ng.h z-ng)
devir_import(deflate libdeflate.h deflate)
devir_import(brotli_encoder brotli/encode.h brotlienc)
devir_import(brotli_decoder brotli/decode.h brotlidec)
devir_import(zstd zstd.h zstd)
devir_import(nghttp2 nghttp2/nghttp2.h nghttp2)
devir_import(icu unicode/ucnv.h icuuc)

# The order matters. V8's library exports another llhttp and ada, so ours come before it. It also
# carries its own simdutf, and must not be bound to another version, so that comes after it.
add_library(devir_libraries INTERFACE)
target_link_libraries(devir_libraries INTERFACE llhttp ada pthread
  deps::v8 deps::uv deps::simdutf deps::crypto deps::ssl deps::cares deps::zlib_ng deps::deflate
  deps::brotli_encoder deps::brotli_decoder deps::zstd deps::nghttp2 deps::icu)
