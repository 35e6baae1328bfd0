#pragma once

#include <vector>

#include "engine/source_position.h"
#include "engine/wrapper.h"
#include "runtime/instance.h"

namespace devir::modules {

/// A specifier, its attributes' names and values in turn, and whether it asks for the source phase.
using ImportRequest = std::tuple<v8::Local<v8::String>, std::vector<v8::Local<v8::Value>>, bool>;

/// `stride` is the number of slots that each attribute has in `attributes`.
ImportRequest describe_request(v8::Local<v8::String> specifier,
                               v8::Local<v8::FixedArray> attributes, int stride,
                               v8::ModuleImportPhase phase);

/// An ES module, or a synthetic one whose exports lib/ sets. V8 aborts on a call that is out of
/// order, so each method checks the module's status first.
class ModuleRecord final : public Wrapper {
 public:
  static const WrapperClass kClass;

  /// `context` is the one that the module's code runs in.
  static Result<ModuleRecord*> create(v8::Isolate* isolate, v8::Local<v8::Module> module,
                                      v8::Local<v8::Context> context);

  /// Evaluating it calls the `onEvaluate` method of the record's JavaScript object.
  static Result<ModuleRecord*> create_synthetic(v8::Isolate* isolate, v8::Local<v8::String> url,
                                                const std::vector<v8::Local<v8::String>>& names,
                                                v8::Local<v8::Context> context);

  /// Null if the record has been collected.
  static ModuleRecord* of(v8::Isolate* isolate, v8::Local<v8::Module> module);

  ModuleRecord(v8::Isolate* isolate, v8::Local<v8::Module> module, v8::Local<v8::Context> context)
      : module_(isolate, module), context_(isolate, context) {}

  void Trace(cppgc::Visitor* visitor) const override;

  [[nodiscard]] v8::Local<v8::Module> module(v8::Isolate* isolate) const {
    return module_.Get(isolate);
  }

  std::vector<ImportRequest> requests(v8::Isolate* isolate) const;

  /// Gives one record for each request.
  Result<void> link(v8::Isolate* isolate, const std::vector<ModuleRecord*>& dependencies);
  Result<void> instantiate(v8::Isolate* isolate);

  /// Returns a promise. Fails if this module or one that it needs is in the middle of running.
  JsResult evaluate(v8::Isolate* isolate);

  int status(v8::Isolate* isolate) const { return module(isolate)->GetStatus(); }
  JsResult exception(v8::Isolate* isolate) const;
  JsResult exports(v8::Isolate* isolate) const;
  bool has_top_level_await(v8::Isolate* isolate) const;
  Result<bool> is_graph_async(v8::Isolate* isolate) const;
  Result<void> set_export(v8::Isolate* isolate, v8::Local<v8::String> name,
                          v8::Local<v8::Value> value);

  /// Where the modules of this graph wait.
  std::vector<SourcePosition> stalled_awaits(v8::Isolate* isolate) const;

 private:
  static v8::MaybeLocal<v8::Module> find_dependency(v8::Local<v8::Context> context, size_t index,
                                                    v8::Local<v8::Module> referrer);
  static v8::MaybeLocal<v8::Object> find_source(v8::Local<v8::Context> context, size_t index,
                                                v8::Local<v8::Module> referrer);
  static Result<ModuleRecord*> dependency_of(v8::Local<v8::Module> referrer, size_t index);

  Result<void> require_instantiated(v8::Isolate* isolate) const;
  const ModuleRecord* find_running(v8::Isolate* isolate) const;

  v8::TracedReference<v8::Module> module_;
  v8::TracedReference<v8::Context> context_;
  /// An array of records. As one JavaScript value it is safe to replace while the heap is marked.
  v8::TracedReference<v8::Array> dependencies_;
};

}  // namespace devir::modules
