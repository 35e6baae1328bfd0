#include <devir/platform.h>

#include "api/throwing.h"
#include "runtime/shared.h"

// From embedded_image.S.
extern "C" const uint8_t devir_image_begin[];
extern "C" const uint8_t devir_image_end[];

namespace devir {

Platform::Platform(const std::vector<std::string>& v8_flags)
    : shared_(new Shared{.image = Image::parse({+devir_image_begin, +devir_image_end}),
                         .engine = value_or_throw(Engine::start(v8_flags))}) {}

Platform::~Platform() = default;

}  // namespace devir
