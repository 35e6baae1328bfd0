#pragma once

#include <uv.h>

#include <memory>

namespace devir {

/// Owns a libuv handle of type `T`. libuv uses a handle until its close callback, so the memory
/// outlives this owner; the handle's own callbacks never run after `close` or destruction.
/// Requests still under way on it are cancelled later, and find `owner_of` null. Loop thread only.
template <class T>
class Handle {
 public:
  /// Calls `initialize(&loop, handle, extra...)`, such as `uv_tcp_init`, and returns its status.
  int open(auto initialize, uv_loop_t& loop, void* owner, auto... extra) {
    auto handle = std::make_unique<T>();
    const int status = initialize(&loop, handle.get(), extra...);
    if (status != 0) return status;
    handle->data = owner;
    handle_.reset(handle.release());
    return 0;
  }

  void close() { handle_.reset(); }

  /// Chooses whether the handle, while it is active, keeps the loop alive.
  void set_ref(bool ref) {
    if (handle_) (ref ? uv_ref : uv_unref)(base());
  }

  [[nodiscard]] bool keeps_alive() const {
    return handle_ && uv_is_active(base()) != 0 && uv_has_ref(base()) != 0;
  }

  explicit operator bool() const { return handle_ != nullptr; }
  [[nodiscard]] T* get() const { return handle_.get(); }
  [[nodiscard]] uv_handle_t* base() const { return reinterpret_cast<uv_handle_t*>(get()); }

 private:
  struct Close {
    void operator()(T* handle) const {
      auto* base = reinterpret_cast<uv_handle_t*>(handle);
      base->data = nullptr;
      uv_close(base, [](uv_handle_t* closed) { delete reinterpret_cast<T*>(closed); });
    }
  };

  std::unique_ptr<T, Close> handle_;
};

/// The `owner` that the handle was opened with.
template <class Owner>
Owner* owner_of(const auto* handle) {
  return static_cast<Owner*>(handle->data);
}

}  // namespace devir
