#pragma once

#include <devir/function.h>

#include <memory>
#include <string>
#include <vector>

namespace devir::inline v1 {
namespace detail {

using TypeId = const void*;

template <class T>
inline char type_marker = 0;

template <class T>
constexpr TypeId kTypeId = &type_marker<std::remove_const_t<T>>;

struct DEVIR_API ClassDescription {
  struct Member {
    std::string name;
    Function function;  ///< A method, or a property's getter.
    Function setter{};
  };

  TypeId type;
  std::string name;

  /// Assigns the new object to the `shared_ptr<void>` that is its `self`.
  Function constructor{};

  std::vector<Member> methods{};
  std::vector<Member> properties{};
  std::vector<Member> statics{};

  [[nodiscard]] Local instantiate() const;
};

DEVIR_API const std::shared_ptr<void>& unwrap(Local value, TypeId type);
DEVIR_API Local wrap(std::shared_ptr<void> object, TypeId type);

template <class Self, class... Parameters>
ParameterList<Parameters...> without_self(ParameterList<Self, Parameters...>);

}  // namespace detail

/// Describes how JavaScript sees a C++ class. Once a runtime has been given it, objects of `T`
/// cross the boundary: as `T&`, `T*` or `shared_ptr<T>` without a copy, and as `T` with one.
template <class T>
class Class {
 public:
  explicit Class(std::string name)
      : description_{.type = detail::kTypeId<T>, .name = std::move(name)} {}

  /// Without one, only the host makes objects.
  template <class... Parameters>
  Class& constructor() {
    using List = detail::ParameterList<Parameters...>;
    description_.constructor = Function(nullptr, List::kCount, [](void*, detail::Call& call) {
      auto make = [&](Parameters... values) {
        *static_cast<std::shared_ptr<void>*>(call.self) =
            std::make_shared<T>(std::forward<Parameters>(values)...);
      };
      return List::call(make, call);
    });
    return *this;
  }

  /// `target` is a member function, or a function whose first parameter is a `T&`.
  Class& method(std::string name, auto target) {
    description_.methods.push_back({std::move(name), bind(std::move(target))});
    return *this;
  }

  /// A data member, which JavaScript may assign unless it is const.
  template <class Member, class Owner>
    requires(!std::is_function_v<Member>)
  Class& property(std::string name, Member Owner::* member) {
    auto get = [member](T& self) -> const Member& { return self.*member; };
    if constexpr (std::is_const_v<Member>) {
      return property(std::move(name), get);
    } else {
      return property(std::move(name), get,
                      [member](T& self, Member value) { self.*member = std::move(value); });
    }
  }

  /// A getter and perhaps a setter, each as for `method`.
  template <detail::Callable Getter, detail::Callable... Setter>
  Class& property(std::string name, Getter get, Setter... set) {
    description_.properties.push_back(
        {std::move(name), bind(std::move(get)), bind(std::move(set))...});
    return *this;
  }

  Class& static_method(std::string name, auto target) {
    description_.statics.push_back({std::move(name), Function(std::move(target))});
    return *this;
  }

  [[nodiscard]] const std::string& name() const { return description_.name; }
  [[nodiscard]] Local instantiate() const { return description_.instantiate(); }

 private:
  template <class Target>
  static auto parameters() {
    if constexpr (std::is_member_pointer_v<Target>) {
      return detail::ParametersOf<Target>();
    } else {
      return decltype(detail::without_self(detail::ParametersOf<Target>()))();
    }
  }

  template <class Target>
  static Function bind(Target target) {
    using List = decltype(parameters<Target>());
    return {std::make_shared<Target>(std::move(target)), List::kCount,
            [](void* each, detail::Call& call) {
              return List::call(*static_cast<Target*>(each), call, *static_cast<T*>(call.self));
            }};
  }

  detail::ClassDescription description_;
};

template <class T>
struct Converter<Class<T>> {
  static Local to_js(const Class<T>& type) { return type.instantiate(); }
};

/// A type without a conversion of its own is taken for a host class.
template <class T>
struct Converter {
  static_assert(std::is_class_v<T>, "this type needs a specialisation of devir::Converter");

  static T& from_js(Local value) {
    return *static_cast<T*>(detail::unwrap(value, detail::kTypeId<T>).get());
  }
  static Local to_js(T object) {
    return detail::wrap(std::make_shared<T>(std::move(object)), detail::kTypeId<T>);
  }
};

template <class T>
struct Converter<std::shared_ptr<T>> {
  static std::shared_ptr<T> from_js(Local value) {
    return std::static_pointer_cast<T>(detail::unwrap(value, detail::kTypeId<T>));
  }
  static Local to_js(std::shared_ptr<T> object) {
    return object ? detail::wrap(std::move(object), detail::kTypeId<T>) : Local::null();
  }
};

template <class T>
struct Converter<std::unique_ptr<T>> {
  static Local to_js(std::unique_ptr<T> object) {
    return Local::from(std::shared_ptr<T>(std::move(object)));
  }
};

/// Only as a parameter: a script could keep a pointer for longer than its object lives.
template <class T>
  requires std::is_class_v<T>
struct Converter<T*> {
  static T* from_js(Local value) { return &value.as<std::remove_const_t<T>>(); }
};

}  // namespace devir::inline v1
