#include "bindings/diagnostics/trace.h"

#include <uv.h>

#include <algorithm>

namespace devir::diagnostics {
namespace {

size_t size_of(const Span& span) {
  return sizeof(Span) + span.name.size();
}

/// The name of the drain that a span of this kind runs in, if any.
std::string_view drain_of(Kind kind) {
  if (kind == Kind::kTick) return "ticks";
  if (kind == Kind::kMicrotask || kind == Kind::kPromise) return "microtasks";
  return {};
}

}  // namespace

uint64_t Trace::clock() {
  return uv_hrtime();
}

double Trace::now() const {
  return static_cast<double>(clock() - origin_) / 1e6;
}

void Trace::keep(Span span) {
  bytes_ += size_of(span);
  closed_.push_back(std::move(span));
  for (; bytes_ > kMostBytes; ++dropped_) {
    bytes_ -= size_of(closed_.front());
    closed_.pop_front();
  }
}

void Trace::open(Span span, double time) {
  span.id = ++last_id_;
  span.start = time;
  open_.push_back(std::move(span));
}

void Trace::close_innermost(double time) {
  Span& span = open_.back();
  span.end = last_end_ = time;
  if (span.kind <= Kind::kScript) last_callback_ = span.id;
  keep(std::move(span));
  open_.pop_back();
}

void Trace::close_drain() {
  if (!open_.empty() && open_.back().kind == Kind::kDrain) close_innermost(last_end_);
}

void Trace::begin_phase(std::string name, uint32_t turn) {
  const double time = now();
  const std::scoped_lock lock(mutex_);
  while (!open_.empty()) close_innermost(time);
  open({.kind = Kind::kPhase, .number = turn, .name = std::move(name)}, time);
}

uint32_t Trace::begin(Span span) {
  const double time = now();
  const std::scoped_lock lock(mutex_);
  const std::string_view drain = drain_of(span.kind);
  const bool continues_drain =
      !open_.empty() && open_.back().kind == Kind::kDrain && open_.back().name == drain;
  if (!continues_drain) {
    close_drain();
    if (!drain.empty()) open({.kind = Kind::kDrain, .name = std::string(drain)}, time);
  }
  open(std::move(span), time);
  return last_id_;
}

void Trace::end(uint32_t id) {
  const double time = now();
  const std::scoped_lock lock(mutex_);
  if (!std::ranges::contains(open_, id, &Span::id)) return;
  while (!open_.empty() && open_.back().id >= id) close_innermost(time);
}

void Trace::end_drain() {
  const std::scoped_lock lock(mutex_);
  close_drain();
}

void Trace::add(Span span) {
  const std::scoped_lock lock(mutex_);
  span.id = ++last_id_;
  keep(std::move(span));
}

uint32_t Trace::running() const {
  const std::scoped_lock lock(mutex_);
  if (open_.empty() || open_.back().kind > Kind::kScript) return last_callback_;
  return open_.back().id;
}

uint16_t Trace::thread_number() {
  const std::scoped_lock lock(mutex_);
  const auto index = std::ranges::find(threads_, pthread_self()) - threads_.begin();
  if (std::cmp_equal(index, threads_.size())) threads_.push_back(pthread_self());
  return static_cast<uint16_t>(index + 1);
}

Trace::Contents Trace::contents() const {
  Contents contents;
  {
    const std::scoped_lock lock(mutex_);
    contents.dropped = dropped_;
    contents.spans.reserve(closed_.size() + open_.size());
    contents.spans.assign(closed_.begin(), closed_.end());
    const double time = now();
    for (const Span& span : open_) contents.spans.emplace_back(span).end = time;
  }
  std::ranges::sort(contents.spans, {},
                    [](const Span& span) { return std::pair(span.start, span.id); });
  return contents;
}

}  // namespace devir::diagnostics
