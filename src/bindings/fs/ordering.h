#pragma once

// A call that the cache could answer goes to the pool while an earlier change waits there. Node
// promises no order, but programs do start a write and then a read without waiting in between.

#include <memory>

#include "runtime/blocking.h"

namespace devir::fs {

/// Exists from the call that asks for a change until the change is made.
class PendingChange {
 public:
  static bool any() { return token().use_count() > 1; }

 private:
  static const std::shared_ptr<char>& token() {
    thread_local const auto token = std::make_shared<char>();
    return token;
  }

  std::shared_ptr<char> share_ = token();
};

}  // namespace devir::fs

template <>
class devir::Argument<devir::fs::PendingChange> {
 public:
  static constexpr bool kImplicit = true;
  static Result<void> load(v8::Isolate* /*isolate*/, v8::Local<v8::Value> /*unused*/) { return {}; }
  fs::PendingChange& get() { return change_; }
  Result<Argument> own() && { return std::move(*this); }

 private:
  fs::PendingChange change_;
};

namespace devir::fs {

template <auto Operation, class Return, class... Parameters>
Return make_change(PendingChange /*pending*/, Parameters... arguments) {  // NOLINT(*-value-param)
  return Operation(std::forward<Parameters>(arguments)...);
}

template <auto Operation, class Return, class... Parameters>
constexpr auto as_change(Return (* /*operation*/)(Parameters...)) {
  return make_change<Operation, Return, Parameters...>;
}

/// As `blocking`, for an operation that changes a file.
template <auto Operation>
constexpr Export changing(const char* name) {
  return blocking<as_change<Operation>(Operation)>(name);
}

template <auto Shortcut>
constexpr auto kUnlessChanging = [](auto&&... arguments) {
  return PendingChange::any() ? decltype(Shortcut(arguments...))() : Shortcut(arguments...);
};

/// As `blocking`, for an operation that the cache may answer.
template <auto Operation, auto Shortcut>
constexpr Export cached(const char* name) {
  return blocking<Operation, Lane::kFile, kUnlessChanging<Shortcut>>(name);
}

}  // namespace devir::fs
