#include "modules/host_hooks.h"

#include "modules/module_record.h"

namespace devir::modules {
namespace {

const LibraryExport kOnImport{.module = "internal/modules/referrers", .name = "onImport"};
const LibraryExport kOnImportMeta{.module = "internal/modules/referrers", .name = "onImportMeta"};

v8::Local<v8::Value> referrer_id(v8::Isolate* isolate, v8::Local<v8::Data> options) {
  const auto slots = options.As<v8::FixedArray>();
  return slots->Length() == 1 ? slots->Get(0).As<v8::Value>()
                              : v8::Undefined(isolate).As<v8::Value>();
}

v8::MaybeLocal<v8::Promise> on_import(v8::Local<v8::Context> context, v8::Local<v8::Data> options,
                                      v8::Local<v8::Value> referrer,
                                      v8::Local<v8::String> specifier, v8::ModuleImportPhase phase,
                                      v8::Local<v8::FixedArray> attributes) {
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  const JsResult promise = call(isolate, kOnImport, referrer_id(isolate, options), referrer,
                                describe_request(specifier, attributes, 2, phase));
  if (!promise) {
    throw_failure(isolate, promise.error());
    return {};
  }
  if (context == Realm::of(isolate).context()) return promise->As<v8::Promise>();

  // A context of node:vm gets a promise of its own.
  v8::Local<v8::Promise::Resolver> own;
  if (!v8::Promise::Resolver::New(context).ToLocal(&own) ||
      own->Resolve(context, *promise).IsNothing())
    return {};
  return own->GetPromise();
}

void on_import_meta(v8::Local<v8::Context> /*context*/, v8::Local<v8::Module> module,
                    v8::Local<v8::Object> meta) {
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  std::ignore = call(isolate, kOnImportMeta, meta, ModuleRecord::of(isolate, module),
                     module->GetResourceName());
}

}  // namespace

void install_host_hooks(v8::Isolate* isolate) {
  isolate->SetHostImportModuleWithPhaseDynamicallyCallback(on_import);
  isolate->SetHostInitializeImportMetaObjectCallback(on_import_meta);
}

v8::Local<v8::Data> host_options(v8::Isolate* isolate, v8::Local<v8::Symbol> id) {
  const v8::Local<v8::PrimitiveArray> options = v8::PrimitiveArray::New(isolate, 1);
  options->Set(isolate, 0, id);
  return options;
}

}  // namespace devir::modules
