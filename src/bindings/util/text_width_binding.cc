// How many columns of a terminal a text takes.

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "engine/function.h"

namespace devir {
namespace {

int columns_of(UChar32 code_point) {
  if (code_point < 0x7F) return code_point < ' ' ? 0 : 1;
  constexpr UChar32 kSoftHyphen = 0xAD;
  constexpr uint32_t kInvisible = U_GC_CC_MASK | U_GC_CF_MASK | U_GC_ME_MASK | U_GC_MN_MASK;
  const bool invisible = (U_GET_GC_MASK(code_point) & kInvisible) != 0 && code_point != kSoftHyphen;
  const int32_t width = u_getIntPropertyValue(code_point, UCHAR_EAST_ASIAN_WIDTH);
  if (width == U_EA_FULLWIDTH || width == U_EA_WIDE) return 2;
  if (u_hasBinaryProperty(code_point, UCHAR_EMOJI_PRESENTATION) != 0) return 2;
  return invisible ? 0 : 1;
}

size_t text_width(std::string_view text) {
  size_t columns = 0;
  for (size_t index = 0; index < text.size();) {
    UChar32 code_point = 0;
    U8_NEXT_OR_FFFD(text.data(), index, text.size(), code_point);
    columns += static_cast<size_t>(columns_of(code_point));
  }
  return columns;
}

constexpr Export kExports[] = {
    function<text_width>("textWidth"),
};

}  // namespace

extern constexpr Binding text_width_binding{kExports};

}  // namespace devir
