#pragma once

#include <v8.h>

#include <unordered_map>
#include <vector>

#include "support/pinned.h"
#include "support/result.h"
#include "support/slots.h"

namespace devir {

class Image;
struct WrapperClass;

/// Names something that a module of lib/ exports, for C++ to use. Declare it `const` at namespace
/// scope; the module loads when `Realm::get` first asks for it.
struct LibraryExport {
  const char* module;
  const char* name;
  size_t slot = next_slot<LibraryExport>();
};

/// What the engine keeps for one isolate: its main context, and the ways from C++ into lib/.
class Realm : Pinned {
 public:
  /// The context's slot that holds lib/'s module loader, in the snapshot too.
  static constexpr int kLoaderSlot = 1;

  Realm(v8::Isolate* isolate, v8::Local<v8::Context> context, const Image& image);
  ~Realm() { isolate_->SetData(kIsolateSlot, nullptr); }

  static Realm& of(v8::Isolate* isolate) {
    return *static_cast<Realm*>(isolate->GetData(kIsolateSlot));
  }

  [[nodiscard]] v8::Local<v8::Context> context() const { return context_.Get(isolate_); }
  [[nodiscard]] const Image& image() const { return image_; }

  /// Runs the module of lib/ with this id if it has not run, and returns its exports.
  Result<v8::Local<v8::Object>> load(std::string_view id);

  template <class T = v8::Function>
  Result<v8::Local<T>> get(const LibraryExport& name) {
    if (name.slot >= exports_.size() || exports_[name.slot].IsEmpty()) [[unlikely]] {
      DEVIR_TRY(look_up(name));
    }
    return exports_[name.slot].Get(isolate_).As<T>();
  }

  /// How many milliseconds the program's clocks are ahead of the real ones, under virtual time.
  [[nodiscard]] double clock_lead() const { return clock_lead_; }
  void advance_clock(double milliseconds) { clock_lead_ += milliseconds; }

  /// The lead of the isolate that is running on this thread, if there is one.
  static double current_clock_lead() {
    v8::Isolate* isolate = v8::Isolate::TryGetCurrent();
    if (isolate == nullptr || isolate->GetData(kIsolateSlot) == nullptr) return 0;
    return of(isolate).clock_lead_;
  }

  /// Empty until the first object of the class is made.
  v8::Global<v8::FunctionTemplate>& template_of(const WrapperClass& type) {
    return templates_[&type];
  }

 private:
  static constexpr uint32_t kIsolateSlot = 0;

  Result<void> look_up(const LibraryExport& name);

  v8::Isolate* isolate_;
  v8::Global<v8::Context> context_;
  const Image& image_;
  double clock_lead_ = 0;
  std::vector<v8::Global<v8::Value>> exports_;
  std::unordered_map<const WrapperClass*, v8::Global<v8::FunctionTemplate>> templates_;
};

}  // namespace devir
