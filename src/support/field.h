#pragma once

#include <tuple>

namespace devir {

/// Names a member, so that its struct converts to and from a plain JavaScript object:
///
///   struct Address {
///     std::string host;
///     int port;
///     static constexpr std::tuple kFields{Field{"host", &Address::host},
///                                         Field{"port", &Address::port}};
///   };
template <class Owner, class T>
struct Field {
  const char* name;
  T Owner::* member;
};

template <class T>
concept Record = requires { T::kFields; };

}  // namespace devir
