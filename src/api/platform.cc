#include <devir/platform.h>

#include <csignal>

#include "api/throwing.h"
#include "runtime/shared.h"

// From embedded_image.S.
extern "C" const uint8_t devir_image_begin[];
extern "C" const uint8_t devir_image_end[];

namespace devir::inline v1 {

Platform::Platform(const std::vector<std::string>& v8_flags)
    : shared_(new Shared{.image = Image::parse({+devir_image_begin, +devir_image_end}),
                         .engine = value_or_throw(Engine::start(v8_flags))}) {
  // A write to a closed socket is an error of that write, and must not end the host.
  struct sigaction current{};
  if (sigaction(SIGPIPE, nullptr, &current) == 0 && current.sa_handler == SIG_DFL) {
    std::signal(SIGPIPE, SIG_IGN);
  }
}

Platform::~Platform() = default;

}  // namespace devir::inline v1
