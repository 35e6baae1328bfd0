#pragma once

#include "engine/convert.h"

namespace devir {

/// Holds one argument of a native call, as the parameter type `T` without const or reference.
///
/// `load` checks the JavaScript value. `get` lends it for the call; it comes after every `load`,
/// so a getter that runs while one argument loads cannot pull a buffer from under another.
/// `own` gives an object with the same `get` that needs no isolate, for a job on the pool.
template <class T>
class Argument {
 public:
  Result<void> load(v8::Isolate* isolate, v8::Local<v8::Value> value) {
    value_.emplace(DEVIR_TRY(from_js<T>(isolate, value)));
    return {};
  }
  T& get() { return *value_; }  // NOLINT(*-optional-access): `load` has succeeded.
  Result<Argument> own() && { return std::move(*this); }

 private:
  std::optional<T> value_;
};

/// A parameter that the call's surroundings supply, and that takes no JavaScript argument.
template <class T>
concept Implicit = Argument<T>::kImplicit;

template <>
class Argument<v8::Isolate*> {
 public:
  static constexpr bool kImplicit = true;
  Result<void> load(v8::Isolate* isolate, v8::Local<v8::Value> /*unused*/) {
    isolate_ = isolate;
    return {};
  }
  v8::Isolate*& get() { return isolate_; }

 private:
  v8::Isolate* isolate_ = nullptr;
};

/// A string as UTF-8. A NUL follows the view.
template <>
class Argument<std::string_view> {
 public:
  struct Owned {
    std::string text;
    [[nodiscard]] std::string_view get() const { return text; }
  };

  Argument() {}  // NOLINT(*-use-equals-default): value-initialisation must not clear the scratch.

  Result<void> load(v8::Isolate* isolate, v8::Local<v8::Value> value) {
    if (!value->IsString()) return wrong_type("a string");
    text_ = DEVIR_TRY(to_utf8(isolate, value.As<v8::String>(), scratch_));
    return {};
  }
  [[nodiscard]] std::string_view get() const { return text_; }
  Result<Owned> own() && { return Owned{std::string(text_)}; }

 private:
  Scratch scratch_;
  std::string_view text_;
};

/// Any buffer or view.
template <class View>
  requires std::same_as<View, ByteView> || std::same_as<View, MutableByteView>
class Argument<View> {
  static constexpr bool kMutable = std::same_as<View, MutableByteView>;

 public:
  struct Owned {
    HeldBytes bytes;
    [[nodiscard]] View get() const { return bytes.span(); }
    void finish()
      requires kMutable
    {
      bytes.write_back();
    }
  };

  Argument() {}  // NOLINT(*-use-equals-default): value-initialisation must not clear the source.

  Result<void> load(v8::Isolate* /*isolate*/, v8::Local<v8::Value> value) {
    if (!source_.reset(value)) return wrong_type("a buffer");
    return {};
  }
  View get() {
    if constexpr (kMutable) {
      return source_.write();
    } else {
      return source_.read();
    }
  }
  Result<Owned> own() && {
    return Owned{DEVIR_TRY(kMutable ? source_.hold_to_write() : source_.hold_to_read())};
  }

 private:
  BufferSource source_;
};

/// Any buffer or view, or a string as UTF-8.
template <>
class Argument<Data> {
 public:
  struct Owned {
    HeldBytes bytes;
    [[nodiscard]] Data get() const { return {bytes.span()}; }
  };

  Argument() {}  // NOLINT(*-use-equals-default): value-initialisation must not clear the scratch.

  Result<void> load(v8::Isolate* isolate, v8::Local<v8::Value> value) {
    if (value->IsString()) {
      text_ = as_bytes(DEVIR_TRY(to_utf8(isolate, value.As<v8::String>(), scratch_)));
    } else if (!source_.reset(value)) {
      return wrong_type("a string or a buffer");
    }
    return {};
  }
  Data get() { return {text_ ? *text_ : source_.read()}; }
  Result<Owned> own() && {
    if (!text_) return Owned{DEVIR_TRY(source_.hold_to_read())};
    return Owned{HeldBytes(DEVIR_TRY(std::move(scratch_).keep(*text_)))};
  }

 private:
  Scratch scratch_;
  std::optional<ByteView> text_;
  BufferSource source_;
};

template <class T>
concept Borrowed = requires { typename Argument<T>::Owned; };

/// A borrowed argument that may be undefined or null.
template <Borrowed T>
class Argument<std::optional<T>> {
 public:
  struct Owned {
    std::optional<typename Argument<T>::Owned> inner;
    std::optional<T> get() { return inner ? std::optional<T>(inner->get()) : std::nullopt; }
    void finish() {
      if constexpr (requires { inner->finish(); }) {
        if (inner) inner->finish();
      }
    }
  };

  Argument() {}  // NOLINT(*-use-equals-default): as for the inner argument.

  Result<void> load(v8::Isolate* isolate, v8::Local<v8::Value> value) {
    present_ = !value->IsNullOrUndefined();
    return present_ ? inner_.load(isolate, value) : Result<void>();
  }
  std::optional<T> get() { return present_ ? std::optional<T>(inner_.get()) : std::nullopt; }
  Result<Owned> own() && {
    if (!present_) return Owned{};
    return Owned{DEVIR_TRY(std::move(inner_).own())};
  }

 private:
  Argument<T> inner_;
  bool present_ = false;
};

}  // namespace devir
