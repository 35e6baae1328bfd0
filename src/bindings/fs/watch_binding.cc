#include "bindings/fs/values.h"
#include "loop/system_error.h"
#include "runtime/callback.h"
#include "runtime/guarded.h"
#include "runtime/resource.h"

namespace devir {
namespace {

/// Reports the changes of one file, or of the names in one folder.
class Watcher final : public Resource {
 public:
  static const WrapperClass kClass;

  Watcher(Instance& instance, Encoding encoding) : Resource(instance), encoding_(encoding) {}

  /// Calls `on_change(isRename, name)`.
  static Result<Watcher*> start(Instance& instance, const ReadablePath& path, Encoding encoding,
                                v8::Local<v8::Function> on_change) {
    auto* self = DEVIR_TRY(make_wrapper<Watcher>(instance.isolate(), instance, encoding));
    auto on_event = [](uv_fs_event_t* handle, const char* name, int events, int /*status*/) {
      owner_of<Watcher>(handle)->report((events & UV_RENAME) != 0, name != nullptr ? name : "");
    };
    self->handle_.open(uv_fs_event_init, instance.loop(), self);
    self->mark_open();
    if (const int status = uv_fs_event_start(self->handle_.get(), on_event, path.c_str(), 0)) {
      self->close();
      return system_error(status, "watch", path.given()).with("filename", path.given());
    }
    self->on_change_.set(instance.isolate(), on_change);
    return self;
  }

  void stop() { close(); }
  void set_ref(bool ref) { handle_.set_ref(ref); }

  [[nodiscard]] std::string_view kind() const override { return "FSEventWrap"; }
  [[nodiscard]] bool keeps_loop_alive() const override { return handle_.keeps_alive(); }

  void Trace(cppgc::Visitor* visitor) const override {
    Resource::Trace(visitor);
    on_change_.Trace(visitor);
  }

 private:
  void report(bool is_rename, std::string_view name) {
    instance().enter([&]() -> JsResult {
      return on_change_.invoke(instance().isolate(), is_rename,
                               DEVIR_TRY(fs::Content::of(name, encoding_)));
    });
  }

  void on_close() override { handle_.close(); }

  Encoding encoding_;
  Handle<uv_fs_event_t> handle_;
  Callback on_change_;
};

constexpr Export kMethods[] = {
    method<&Watcher::stop>("stop"),
    method<&Watcher::set_ref>("setRef"),
};

const WrapperClass Watcher::kClass{.name = "FSEvent", .methods = kMethods};

constexpr Export kExports[] = {
    function<Watcher::start>("start"),
};

}  // namespace

extern constexpr Binding watch_binding{kExports};

}  // namespace devir
