#include "runtime/requests.h"

#include "runtime/instance.h"

namespace devir {
namespace {

Result<void> call_back(v8::Isolate* isolate, v8::Local<v8::Function> callback, JsResult outcome) {
  if (!outcome) {
    DEVIR_TRY(call(isolate, callback, outcome.error()));
  } else if ((*outcome)->IsUndefined()) {
    DEVIR_TRY(call(isolate, callback, nullptr));
  } else {
    DEVIR_TRY(call(isolate, callback, nullptr, *outcome));
  }
  return {};
}

Result<void> settle_promise(v8::Isolate* isolate, v8::Local<v8::Promise::Resolver> resolver,
                            JsResult outcome) {
  const v8::Local<v8::Context> context = isolate->GetCurrentContext();
  if (outcome) {
    DEVIR_TRY(attempt(resolver->Resolve(context, *outcome)));
  } else {
    DEVIR_TRY(attempt(resolver->Reject(context, DEVIR_TRY(make_error(isolate, outcome.error())))));
  }
  return {};
}

/// A callback that settles the promise whose resolver is its data.
void settle_watched(const v8::FunctionCallbackInfo<v8::Value>& info) {
  const auto resolver = info.Data().As<v8::Promise::Resolver>();
  const v8::Local<v8::Context> context = info.GetIsolate()->GetCurrentContext();
  std::ignore =
      info[0]->IsNull() ? resolver->Resolve(context, info[1]) : resolver->Reject(context, info[0]);
}

}  // namespace

Result<Requests::Opened> Requests::open(v8::Local<v8::Value> callback) {
  v8::Isolate* isolate = instance_.isolate();
  Entry entry;
  v8::Local<v8::Object> target;
  v8::Local<v8::Value> returned = v8::Undefined(isolate);
  if (callback->IsFunction()) {
    target = callback.As<v8::Object>();
    // A promise needs none of this: each of its reactions carries its own context.
    entry.async_context.Reset(isolate, current_async_context(isolate));
  } else {
    const auto resolver = DEVIR_TRY(attempt(v8::Promise::Resolver::New(instance_.context())));
    target = resolver;
    returned = resolver->GetPromise();
  }
  if (instance_.watches_callbacks()) [[unlikely]] {
    DEVIR_TRY(watch(target));
    if (Observer* observer = instance_.observer()) entry.site = observer->current_site();
  }
  entry.target.Reset(isolate, target);

  if (free_.empty()) {
    free_.push_back(entries_.size());
    entries_.emplace_back();
  }
  const Id id = free_.back();
  free_.pop_back();
  entries_[id] = std::move(entry);
  instance_.mailbox().hold();
  return Opened{.id = id, .returned = returned};
}

Result<void> Requests::watch(v8::Local<v8::Object>& target) {
  if (!target->IsFunction()) {
    target = DEVIR_TRY(attempt(v8::Function::New(instance_.context(), settle_watched, target)));
  }
  target = watch_callback(instance_, "request", target.As<v8::Function>());
  return {};
}

std::vector<SiteId> Requests::sites() const {
  std::vector<SiteId> sites;
  for (const Entry& entry : entries_) {
    if (!entry.target.IsEmpty()) sites.push_back(entry.site);
  }
  return sites;
}

void Requests::answer(Id id, std::move_only_function<JsResult(v8::Isolate*)> outcome) {
  const Entry entry = std::move(entries_[id]);
  free_.push_back(id);
  instance_.mailbox().release();

  v8::Isolate* isolate = instance_.isolate();
  instance_.enter([&]() -> Result<void> {
    restore_async_context(isolate, entry.async_context.Get(isolate));
    JsResult result = outcome(isolate);
    if (!result && result.error().is_thrown()) return Failure::thrown();
    const v8::Local<v8::Object> target = entry.target.Get(isolate);
    if (target->IsFunction())
      return call_back(isolate, target.As<v8::Function>(), std::move(result));
    return settle_promise(isolate, target.As<v8::Promise::Resolver>(), std::move(result));
  });
}

}  // namespace devir
