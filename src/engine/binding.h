#pragma once

#include <v8.h>

#include <span>
#include <string_view>

namespace devir {

/// One row of a binding's table. `function`, `blocking`, `method` and `constant` make them.
struct Export {
  const char* name;
  v8::FunctionCallback callback = nullptr;
  /// If set, exported too, with "Sync" after the name.
  v8::FunctionCallback sync_callback = nullptr;
  /// The export's value if it is no function.
  double number = 0;
};

constexpr Export constant(const char* name, double value) {
  return {.name = name, .number = value};
}

/// What `import * as native from 'native:NAME'` gives. A file `NAME_binding.cc` defines
/// `extern constexpr Binding NAME_binding{kExports};` in namespace devir, and the build finds it.
struct Binding {
  std::span<const Export> exports;
};

struct NamedBinding {
  std::string_view name;
  const Binding* binding;
};

/// Every binding, in a file that the build writes.
std::span<const NamedBinding> all_bindings();

/// Makes the binding's namespace object.
v8::MaybeLocal<v8::Object> instantiate(v8::Isolate* isolate, const Binding& binding);

}  // namespace devir
