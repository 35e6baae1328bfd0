#pragma once

#include <devir/class.h>

#include <functional>
#include <string>
#include <vector>

namespace devir::inline v1 {

/// Describes the exports of a host module, or the members of any object. One description serves
/// any number of runtimes.
class Module {
 public:
  template <class T>
  Module& define(std::string name, T value) {
    exports_.emplace_back([name = std::move(name), value = std::move(value)](Local object) {
      object.set(name, detail::named(name, value));
    });
    return *this;
  }

  template <class T>
  Module& define(const Class<T>& type) {
    return define(type.name(), type);
  }

  [[nodiscard]] Local instantiate() const {
    const Local object = Local::object();
    for (const auto& add_to : exports_) add_to(object);
    return object;
  }

 private:
  std::vector<std::function<void(Local)>> exports_;
};

template <>
struct Converter<Module> {
  static Local to_js(const Module& module) { return module.instantiate(); }
};

}  // namespace devir::inline v1
