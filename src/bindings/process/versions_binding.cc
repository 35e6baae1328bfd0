// The versions of the libraries that are loaded.

#include <ada/ada_version.h>
#include <ares.h>
#include <brotli/encode.h>
#include <gnu/libc-version.h>
#include <libdeflate.h>
#include <link.h>
#include <llhttp.h>
#include <nghttp2/nghttp2.h>
#include <openssl/crypto.h>
#include <unicode/uchar.h>
#include <unicode/uvernum.h>
#include <uv.h>
#include <zlib-ng.h>
#include <zstd.h>

#include "engine/function.h"

namespace devir {
namespace {

std::string dotted(unsigned major, unsigned minor, unsigned patch) {
  return std::to_string(major) + '.' + std::to_string(minor) + '.' + std::to_string(patch);
}

std::vector<std::pair<const char*, std::string>> libraries() {
  const uint32_t brotli = BrotliEncoderVersion();
  return {
      {"ada", ADA_VERSION},
      {"ares", ares_version(nullptr)},
      {"brotli", dotted(brotli >> 24, (brotli >> 12) & 0xfff, brotli & 0xfff)},
      {"devir", DEVIR_VERSION},
      {"icu", U_ICU_VERSION},
      {"libdeflate", LIBDEFLATE_VERSION_STRING},
      {"llhttp", dotted(LLHTTP_VERSION_MAJOR, LLHTTP_VERSION_MINOR, LLHTTP_VERSION_PATCH)},
      {"nghttp2", nghttp2_version(0)->version_str},
      {"openssl", OpenSSL_version(OPENSSL_VERSION_STRING)},
      {"unicode", U_UNICODE_VERSION},
      {"uv", uv_version_string()},
      {"v8", v8::V8::GetVersion()},
      {"zlib", zlibng_version()},
      {"zstd", ZSTD_versionString()},
  };
}

const char* architecture() {
#ifdef __aarch64__
  return "arm64";
#else
  return "x64";
#endif
}

std::tuple<const char*, std::string> glibc() {
  return {gnu_get_libc_version(),
          std::to_string(__GLIBC__) + '.' + std::to_string(__GLIBC_MINOR__)};
}

std::vector<const char*> shared_objects() {
  std::vector<const char*> paths;
  auto add = [](dl_phdr_info* object, size_t, void* list) {
    if (*object->dlpi_name != '\0')
      static_cast<decltype(paths)*>(list)->push_back(object->dlpi_name);
    return 0;
  };
  dl_iterate_phdr(add, &paths);
  return paths;
}

constexpr Export kExports[] = {
    function<libraries>("libraries"),
    function<architecture>("architecture"),
    function<glibc>("glibc"),
    function<shared_objects>("sharedObjects"),
};

}  // namespace

extern constexpr Binding versions_binding{kExports};

}  // namespace devir
