#include "runtime/requests.h"

#include "runtime/instance.h"

namespace devir {
namespace {

const LibraryExport kWithOrigin{.module = "internal/loop/request_errors", .name = "withOrigin"};

/// The value for a request, or its error.
struct Answer {
  v8::Local<v8::Value> value;
  bool is_error;
};

Result<Answer> to_answer(v8::Isolate* isolate, JsResult outcome, v8::Local<v8::Value> origin) {
  if (outcome) return Answer{.value = *outcome, .is_error = false};
  if (outcome.error().is_thrown()) return Failure::thrown();
  if (origin.IsEmpty()) origin = v8::Undefined(isolate);
  return Answer{.value = DEVIR_TRY(call(isolate, kWithOrigin, outcome.error(), origin)),
                .is_error = true};
}

Result<void> call_back(v8::Isolate* isolate, v8::Local<v8::Function> callback, Answer answer) {
  if (answer.is_error) {
    DEVIR_TRY(call(isolate, callback, answer.value));
  } else if (answer.value->IsUndefined()) {
    DEVIR_TRY(call(isolate, callback, nullptr));
  } else {
    DEVIR_TRY(call(isolate, callback, nullptr, answer.value));
  }
  return {};
}

Result<void> settle_promise(v8::Isolate* isolate, v8::Local<v8::Promise::Resolver> resolver,
                            Answer answer) {
  const v8::Local<v8::Context> context = isolate->GetCurrentContext();
  DEVIR_TRY(attempt(answer.is_error ? resolver->Reject(context, answer.value)
                                    : resolver->Resolve(context, answer.value)));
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

void Requests::note_origin(Id id, bool has_failed) {
  if (!has_failed) {
    // Each costs a millisecond of credit, which holds the time spent to a fraction of a percent.
    constexpr uint64_t kLongestBurst = 200;
    const uint64_t now = uv_now(&instance_.loop());
    if (origins_paid_until_ >= now + kLongestBurst) return;
    origins_paid_until_ = std::max(origins_paid_until_, now) + 1;
  }
  v8::Isolate* isolate = instance_.isolate();
  entries_[id].origin.Reset(isolate, v8::Exception::Error(v8::String::Empty(isolate)));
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
    const Answer result =
        DEVIR_TRY(to_answer(isolate, outcome(isolate), entry.origin.Get(isolate)));
    const v8::Local<v8::Object> target = entry.target.Get(isolate);
    if (target->IsFunction()) return call_back(isolate, target.As<v8::Function>(), result);
    return settle_promise(isolate, target.As<v8::Promise::Resolver>(), result);
  });
}

}  // namespace devir
