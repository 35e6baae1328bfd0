#include "modules/module_record.h"

#include <unordered_map>
#include <unordered_set>

#include "modules/compile.h"

namespace devir::modules {
namespace {

/// Finds the record of a module that V8 calls back about.
class Registry {
 public:
  void add(int hash, ModuleRecord* record) {
    if (records_.size() >= purge_size_) {
      std::erase_if(records_, [](const auto& entry) { return !entry.second; });
      purge_size_ = std::max(purge_size_, records_.size() * 2);
    }
    records_.emplace(hash, record);
  }

  ModuleRecord* find(v8::Isolate* isolate, v8::Local<v8::Module> module) const {
    const auto [first, last] = records_.equal_range(module->GetIdentityHash());
    for (const auto& [hash, record] : std::ranges::subrange(first, last)) {
      if (record && record->module(isolate) == module) return record.Get();
    }
    return nullptr;
  }

 private:
  std::unordered_multimap<int, cppgc::WeakPersistent<ModuleRecord>> records_;
  size_t purge_size_ = 1024;
};

Failure wrong_status(const std::string& problem) {
  return error("ERR_VM_MODULE_STATUS", "Module " + problem);
}

JsResult property_of(v8::Isolate* isolate, const ModuleRecord& record, std::string_view name) {
  return attempt(record.object(isolate)->Get(isolate->GetCurrentContext(), intern(isolate, name)));
}

JsResult run_synthetic(v8::Isolate* isolate, v8::Local<v8::Context> context,
                       v8::Local<v8::Module> module) {
  if (const ModuleRecord* record = ModuleRecord::of(isolate, module)) {
    const auto steps = DEVIR_TRY(property_of(isolate, *record, "onEvaluate"));
    if (steps->IsFunction()) DEVIR_TRY(call(isolate, steps.As<v8::Function>()));
  }
  const auto done = DEVIR_TRY(attempt(v8::Promise::Resolver::New(context)));
  DEVIR_TRY(attempt(done->Resolve(context, v8::Undefined(isolate))));
  return done->GetPromise();
}

template <class T>
v8::MaybeLocal<T> value_or_throw(Result<v8::Local<T>> result) {
  if (result) return *result;
  throw_failure(v8::Isolate::GetCurrent(), result.error());
  return {};
}

constexpr Export kMethods[] = {
    method<&ModuleRecord::requests>("requests"),
    method<&ModuleRecord::link>("link"),
    method<&ModuleRecord::instantiate>("instantiate"),
    method<&ModuleRecord::evaluate>("evaluate"),
    method<&ModuleRecord::status>("status"),
    method<&ModuleRecord::exception>("exception"),
    method<&ModuleRecord::exports>("namespace"),
    method<&ModuleRecord::has_top_level_await>("hasTopLevelAwait"),
    method<&ModuleRecord::is_graph_async>("isGraphAsync"),
    method<&ModuleRecord::set_export>("setExport"),
    method<&ModuleRecord::stalled_awaits>("stalledAwaits"),
};

}  // namespace

const WrapperClass ModuleRecord::kClass{.name = "ModuleRecord", .methods = kMethods};

ImportRequest describe_request(v8::Local<v8::String> specifier,
                               v8::Local<v8::FixedArray> attributes, int stride,
                               v8::ModuleImportPhase phase) {
  std::vector<v8::Local<v8::Value>> pairs;
  for (int index = 0; index < attributes->Length(); index += stride) {
    pairs.push_back(attributes->Get(index).As<v8::Value>());
    pairs.push_back(attributes->Get(index + 1).As<v8::Value>());
  }
  return {specifier, std::move(pairs), phase == v8::ModuleImportPhase::kSource};
}

Result<ModuleRecord*> ModuleRecord::create(v8::Isolate* isolate, v8::Local<v8::Module> module,
                                           v8::Local<v8::Context> context) {
  ModuleRecord* record = DEVIR_TRY(make_wrapper<ModuleRecord>(isolate, isolate, module, context));
  Instance::of(isolate).state<Registry>().add(module->GetIdentityHash(), record);
  return record;
}

Result<ModuleRecord*> ModuleRecord::create_synthetic(
    v8::Isolate* isolate, v8::Local<v8::String> url,
    const std::vector<v8::Local<v8::String>>& names, v8::Local<v8::Context> context) {
  const v8::Local<v8::Set> seen = v8::Set::New(isolate);
  for (const auto name : names) DEVIR_TRY(attempt(seen->Add(context, name)));
  if (seen->Size() != names.size()) return wrong_type("a list of different names");

  auto steps = [](v8::Local<v8::Context> own, v8::Local<v8::Module> module) {
    return value_or_throw(run_synthetic(v8::Isolate::GetCurrent(), own, module));
  };
  const auto module =
      v8::Module::CreateSyntheticModule(isolate, url, {names.data(), names.size()}, steps);
  return create(isolate, module, context);
}

ModuleRecord* ModuleRecord::of(v8::Isolate* isolate, v8::Local<v8::Module> module) {
  return Instance::of(isolate).state<Registry>().find(isolate, module);
}

void ModuleRecord::Trace(cppgc::Visitor* visitor) const {
  Wrapper::Trace(visitor);
  visitor->Trace(module_);
  visitor->Trace(context_);
  visitor->Trace(dependencies_);
}

std::vector<ImportRequest> ModuleRecord::requests(v8::Isolate* isolate) const {
  const v8::Local<v8::FixedArray> all = module(isolate)->GetModuleRequests();
  std::vector<ImportRequest> described;
  for (int index = 0; index < all->Length(); ++index) {
    const auto request = all->Get(index).As<v8::ModuleRequest>();
    described.push_back(describe_request(request->GetSpecifier(), request->GetImportAttributes(), 3,
                                         request->GetPhase()));
  }
  return described;
}

Result<void> ModuleRecord::link(v8::Isolate* isolate,
                                const std::vector<ModuleRecord*>& dependencies) {
  if (std::cmp_not_equal(dependencies.size(), module(isolate)->GetModuleRequests()->Length())) {
    return error("ERR_MODULE_LINK_MISMATCH", "Each request needs exactly one module");
  }
  if (status(isolate) != v8::Module::kUninstantiated) return {};
  dependencies_.Reset(isolate, DEVIR_TRY(to_js(isolate, dependencies)).As<v8::Array>());
  return {};
}

Result<ModuleRecord*> ModuleRecord::dependency_of(v8::Local<v8::Module> referrer, size_t index) {
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  const ModuleRecord* record = of(isolate, referrer);
  if (record == nullptr || record->dependencies_.IsEmpty()) {
    return error("ERR_VM_MODULE_LINK_FAILURE", "The module's requests have not been linked");
  }
  const auto dependencies = record->dependencies_.Get(isolate);
  return from_js<ModuleRecord*>(
      isolate, DEVIR_TRY(attempt(dependencies->Get(isolate->GetCurrentContext(), index))));
}

v8::MaybeLocal<v8::Module> ModuleRecord::find_dependency(v8::Local<v8::Context> /*context*/,
                                                         size_t index,
                                                         v8::Local<v8::Module> referrer) {
  return value_or_throw(dependency_of(referrer, index).transform([](ModuleRecord* record) {
    return record->module(v8::Isolate::GetCurrent());
  }));
}

v8::MaybeLocal<v8::Object> ModuleRecord::find_source(v8::Local<v8::Context> /*context*/,
                                                     size_t index, v8::Local<v8::Module> referrer) {
  return value_or_throw([&]() -> Result<v8::Local<v8::Object>> {
    const ModuleRecord* record = DEVIR_TRY(dependency_of(referrer, index));
    const auto source = DEVIR_TRY(property_of(v8::Isolate::GetCurrent(), *record, "sourceObject"));
    if (source->IsObject()) return source.As<v8::Object>();
    return Failure(Failure::Type::kSyntaxError, "ERR_SOURCE_PHASE_NOT_DEFINED",
                   "Source phase import object is not defined for the module");
  }());
}

Result<void> ModuleRecord::instantiate(v8::Isolate* isolate) {
  if (status(isolate) != v8::Module::kUninstantiated) return {};
  DEVIR_TRY(keeping_error_position(isolate, [&] {
    return module(isolate)->InstantiateModule(context_.Get(isolate), find_dependency, find_source);
  }));
  return {};
}

Result<void> ModuleRecord::require_instantiated(v8::Isolate* isolate) const {
  if (status(isolate) < v8::Module::kInstantiated) return wrong_status("must be instantiated");
  return {};
}

const ModuleRecord* ModuleRecord::find_running(v8::Isolate* isolate) const {
  std::vector<const ModuleRecord*> pending = {this};
  std::unordered_set<const ModuleRecord*> seen = {this};
  while (!pending.empty()) {
    const ModuleRecord* record = pending.back();
    pending.pop_back();
    if (record->status(isolate) == v8::Module::kEvaluating) return record;
    if (record->status(isolate) != v8::Module::kInstantiated) continue;
    const v8::Local<v8::Module> referrer = record->module(isolate);
    for (int index = 0; index < referrer->GetModuleRequests()->Length(); ++index) {
      const Result<ModuleRecord*> next = dependency_of(referrer, index);
      if (next && seen.insert(*next).second) pending.push_back(*next);
    }
  }
  return nullptr;
}

JsResult ModuleRecord::evaluate(v8::Isolate* isolate) {
  DEVIR_TRY(require_instantiated(isolate));
  if (const ModuleRecord* running = find_running(isolate)) {
    const auto url = from_js<std::string>(isolate, running->module(isolate)->GetResourceName());
    return error("ERR_REQUIRE_CYCLE_MODULE",
                 "Cannot require() ES Module " + url.value_or("") + " in a cycle.");
  }
  return attempt(module(isolate)->Evaluate(context_.Get(isolate)));
}

JsResult ModuleRecord::exception(v8::Isolate* isolate) const {
  if (status(isolate) != v8::Module::kErrored) return wrong_status("status must be errored");
  return module(isolate)->GetException();
}

JsResult ModuleRecord::exports(v8::Isolate* isolate) const {
  DEVIR_TRY(require_instantiated(isolate));
  return module(isolate)->GetModuleNamespace();
}

bool ModuleRecord::has_top_level_await(v8::Isolate* isolate) const {
  return module(isolate)->HasTopLevelAwait();
}

Result<bool> ModuleRecord::is_graph_async(v8::Isolate* isolate) const {
  DEVIR_TRY(require_instantiated(isolate));
  return module(isolate)->IsGraphAsync();
}

Result<void> ModuleRecord::set_export(v8::Isolate* isolate, v8::Local<v8::String> name,
                                      v8::Local<v8::Value> value) {
  DEVIR_TRY(require_instantiated(isolate));
  if (!module(isolate)->IsSyntheticModule()) return wrong_status("must be synthetic");
  DEVIR_TRY(attempt(module(isolate)->SetSyntheticModuleExport(isolate, name, value)));
  return {};
}

std::vector<SourcePosition> ModuleRecord::stalled_awaits(v8::Isolate* isolate) const {
  std::vector<SourcePosition> positions;
  if (!module(isolate)->IsSourceTextModule() || status(isolate) != v8::Module::kEvaluated)
    return {};
  for (const auto message : module(isolate)->GetStalledTopLevelAwaitMessages(isolate).second) {
    if (const auto position = source_position(isolate, message)) positions.push_back(*position);
  }
  return positions;
}

}  // namespace devir::modules
