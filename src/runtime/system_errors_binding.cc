// The names and messages of libuv's error numbers.

#include <uv.h>

#include "engine/function.h"

namespace devir {
namespace {

using Row = std::tuple<int, std::string_view, std::string_view>;

#define DEVIR_ERROR_ROW(name, message) Row{UV_##name, #name, message},
constexpr Row kRows[] = {UV_ERRNO_MAP(DEVIR_ERROR_ROW)};
#undef DEVIR_ERROR_ROW

std::vector<Row> list_errors() {
  return {std::begin(kRows), std::end(kRows)};
}

constexpr Export kExports[] = {
    function<list_errors>("listErrors"),
};

}  // namespace

extern constexpr Binding system_errors_binding{kExports};

}  // namespace devir
