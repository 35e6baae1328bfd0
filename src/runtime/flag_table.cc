#include <algorithm>

#include "runtime/flags.h"

namespace devir {
namespace {

using enum Flag::Takes;

// Sorted by name. lib/ reads a flag through lib/internal/flags.js. Some --experimental-* flags
// name what is always on, and are here because scripts written for older Nodes pass them.
constexpr Flag kFlags[] = {
    {"--addons"},
    {"--allow-addons"},
    {"--allow-child-process"},
    {"--allow-fs-read", kValue},
    {"--allow-fs-write", kValue},
    {"--allow-net"},
    {"--allow-worker"},
    {"--async-context-frame"},
    {"--check"},
    {"--completion", kValue},
    {"--completion-bash"},
    {"--conditions", kValue},
    {"--cpu-prof"},
    {"--cpu-prof-dir", kValue},
    {"--cpu-prof-interval", kValue},
    {"--cpu-prof-name", kValue},
    {"--deprecation"},
    {"--disable-warning", kValue},
    {"--dns-result-order", kValue},
    {"--enable-source-maps"},
    {"--env-file", kValue},
    {"--env-file-if-exists", kValue},
    {"--eval", kValue},
    {"--experimental-detect-module"},
    {"--experimental-fetch"},
    {"--experimental-import-meta-resolve"},
    {"--experimental-json-modules"},
    {"--experimental-loader", kValue},
    {"--experimental-modules"},
    {"--experimental-repl-await"},
    {"--experimental-require-module"},
    {"--experimental-top-level-await"},
    {"--experimental-transform-types"},
    {"--experimental-vm-modules"},
    {"--experimental-wasm-modules"},
    {"--experimental-websocket"},
    {"--help"},
    {"--import", kValue},
    {"--input-type", kValue},
    {"--insecure-http-parser"},
    {"--interactive"},
    {"--max-http-header-size", kValue},
    {"--network-family-autoselection"},
    {"--network-family-autoselection-attempt-timeout", kValue},
    {"--pending-deprecation"},
    {"--permission"},
    {"--preserve-symlinks"},
    {"--preserve-symlinks-main"},
    {"--print"},
    {"--redirect-warnings", kValue},
    {"--require", kValue},
    {"--run", kValue},
    {"--strip-types"},
    {"--test"},
    {"--test-concurrency", kValue},
    {"--test-force-exit"},
    {"--test-global-setup", kValue},
    {"--test-isolation", kValue},
    {"--test-name-pattern", kValue},
    {"--test-only"},
    {"--test-reporter", kValue},
    {"--test-reporter-destination", kValue},
    {"--test-shard", kValue},
    {"--test-skip-pattern", kValue},
    {"--test-timeout", kValue},
    {"--test-update-snapshots"},
    {"--experimental-test-coverage"},
    {"--experimental-test-isolation", kValue},
    {"--experimental-test-module-mocks"},
    {"--experimental-test-tag-filter", kValue},
    {"--throw-deprecation"},
    {"--title", kValue},
    {"--tls-cipher-list", kValue},
    {"--tls-keylog", kValue},
    {"--tls-max-v1.2"},
    {"--tls-max-v1.3"},
    {"--tls-min-v1.0"},
    {"--tls-min-v1.1"},
    {"--tls-min-v1.2"},
    {"--tls-min-v1.3"},
    {"--trace-deprecation"},
    {"--trace-loop", kValue},
    {"--trace-warnings"},
    {"--unhandled-rejections", kValue},
    {"--use-bundled-ca"},
    {"--use-env-proxy"},
    {"--use-openssl-ca"},
    {"--use-system-ca"},
    {"--v8-options"},
    {"--version"},
    {"--virtual-time"},
    {"--warn-blocked", kOptionalValue},
    {"--warnings"},
    {"--watch"},
    {"--watch-kill-signal", kValue},
    {"--watch-path", kValue},
    {"--watch-preserve-output"},
    {"--why-alive", kOptionalValue},
    {"--zero-fill-buffers"},
};

struct Alias {
  std::string_view name;
  std::string_view expansion;
};

constexpr Alias kAliases[] = {
    {"-C", "--conditions"},
    {"-c", "--check"},
    {"-i", "--interactive"},
    {"-e", "--eval"},
    {"-h", "--help"},
    {"-p", "--print"},
    {"-pe", "--print"},
    {"-r", "--require"},
    {"-v", "--version"},
    {"--loader", "--experimental-loader"},
    {"--experimental-strip-types", "--strip-types"},
    {"--no-experimental-strip-types", "--no-strip-types"},
};

}  // namespace

std::span<const Flag> all_flags() {
  return kFlags;
}

std::string_view expand_alias(std::string_view name) {
  const auto* found = std::ranges::find(kAliases, name, &Alias::name);
  return found == std::end(kAliases) ? name : found->expansion;
}

}  // namespace devir
