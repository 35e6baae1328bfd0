#include "bindings/diagnostics/trace_file.h"

#include <simdutf.h>

#include <array>
#include <charconv>
#include <fstream>
#include <set>
#include <unordered_map>

#include "loop/system_error.h"
#include "modules/locations.h"
#include "support/read_file.h"
#include "trace_page.h"

namespace devir::diagnostics {
namespace {

constexpr std::array<std::string_view, 12> kCategories = {
    "tick",  "microtask", "promise", "timer", "immediate", "request",
    "event", "script",    "phase",   "drain", "job",       "output",
};

/// A page shows source files up to these sizes.
constexpr size_t kLargestSource = size_t{1} << 20;
constexpr size_t kAllSources = size_t{16} << 20;

/// Text as a JSON string that is safe inside a script element, whatever bytes it holds.
struct Quoted {
  std::string_view text;
};

void write_escaped(std::ostream& out, std::string_view valid_text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  for (const char each : valid_text) {
    const auto byte = static_cast<unsigned char>(each);
    if (byte < ' ' || each == '"' || each == '\\' || each == '<') {
      out << "\\u00" << kDigits[byte >> 4] << kDigits[byte & 15];
    } else {
      out.put(each);
    }
  }
}

std::ostream& operator<<(std::ostream& out, Quoted quoted) {
  out << '"';
  for (std::string_view rest = quoted.text; !rest.empty();) {
    const simdutf::result checked = simdutf::validate_utf8_with_errors(rest.data(), rest.size());
    write_escaped(out, rest.substr(0, checked.count));
    if (checked.is_ok()) break;
    out << "\\ufffd";
    rest.remove_prefix(checked.count + 1);
  }
  return out << '"';
}

/// Milliseconds, written as the format's microseconds.
struct Time {
  double milliseconds;
};

std::ostream& operator<<(std::ostream& out, Time time) {
  std::array<char, 32> digits{};
  const auto written = std::to_chars(digits.begin(), digits.end(), time.milliseconds * 1000,
                                     std::chars_format::fixed, 3);
  return out.write(digits.data(), written.ptr - digits.data());
}

class EventWriter {
 public:
  EventWriter(std::ostream& out, const Trace::Contents& trace, const std::deque<Site>& sites)
      : out_(out), trace_(trace), sites_(sites) {}

  /// A page draws its own arrows, and shows the source.
  void write(bool for_page) {
    out_ << R"({"displayTimeUnit":"ms","traceEvents":[)" << '\n';
    write_thread_names();
    for (const Span& recorded : trace_.spans) {
      const Span span = link_to_job(recorded);
      write_span(span);
      if (!for_page) write_arrow(span);
    }
    out_ << R"(],"otherData":{"droppedEvents":)" << trace_.dropped;
    if (for_page) write_sources();
    out_ << "}}\n";
  }

 private:
  /// A request's callback became ready when its job ended. Jobs come first, as they start first.
  Span link_to_job(const Span& span) {
    if (span.kind == Kind::kJob) jobs_[span.number] = &span;
    Span linked = span;
    if (const auto job = jobs_.find(span.number);
        span.kind == Kind::kRequest && job != jobs_.end()) {
      linked.cause = job->second->id;
      linked.ready = job->second->end;
      cause_thread_ = job->second->thread;
    } else {
      cause_thread_ = 0;
    }
    return linked;
  }

  void write_thread_names() {
    uint16_t last = 0;
    for (const Span& span : trace_.spans) last = std::max(last, span.thread);
    out_ << R"({"ph":"M","pid":1,"name":"process_name","args":{"name":"devir"}})";
    for (int thread = 0; thread <= last; ++thread) {
      const std::string name = thread == 0 ? "event loop" : "pool " + std::to_string(thread);
      out_ << ",\n"
              R"({"ph":"M","pid":1,"tid":)"
           << thread + 1 << R"(,"name":"thread_name","args":{"name":)" << Quoted{name} << "}}";
    }
  }

  [[nodiscard]] std::string_view name_of(const Span& span) const {
    const Site& site = sites_[span.site];
    if (span.kind == Kind::kOutput) return span.number == 2 ? "stderr" : "stdout";
    if (!span.name.empty()) return span.name;
    if (span.kind == Kind::kPromise && !site.function.empty()) return site.function;
    if (span.kind != Kind::kPromise && !site.api.empty()) return site.api;
    return kCategories[std::to_underlying(span.kind)];
  }

  void write_span(const Span& span) {
    out_ << ",\n"
            R"({"pid":1,"tid":)"
         << span.thread + 1 << R"(,"cat":")" << kCategories[std::to_underlying(span.kind)]
         << R"(","name":)" << Quoted{name_of(span)} << R"(,"ts":)" << Time{span.start};
    if (span.kind == Kind::kOutput) {
      out_ << R"(,"ph":"i","s":"t")";
    } else {
      out_ << R"(,"ph":"X","dur":)" << Time{span.end - span.start};
    }
    out_ << R"(,"args":{"id":)" << span.id;
    write_details(span);
    out_ << "}}";
  }

  void write_details(const Span& span) {
    if (span.kind == Kind::kPhase) out_ << R"(,"turn":)" << span.number;
    if (span.kind == Kind::kOutput) out_ << R"(,"text":)" << Quoted{span.name};
    if (span.cause != 0) out_ << R"(,"cause":)" << span.cause;
    if (span.is_internal) out_ << R"(,"internal":true)";
    if (span.scheduled >= 0) out_ << R"(,"waitedUs":)" << Time{span.start - span.scheduled};
    if (span.ready >= 0) out_ << R"(,"queuedUs":)" << Time{std::max(span.start - span.ready, 0.0)};
    if (span.site == 0) return;
    const Site& site = sites_[span.site];
    out_ << R"(,"site":)" << Quoted{site.position()};
    if (!site.api.empty()) out_ << R"(,"api":)" << Quoted{site.api};
  }

  void write_arrow(const Span& span) {
    if (span.cause == 0 || span.kind == Kind::kOutput) return;
    // A flow starts in whichever slice holds its time, so it must lie before the job's end.
    constexpr double kInstant = 1e-6;
    const bool starts_when_ready = cause_thread_ != 0 || span.kind == Kind::kPromise;
    const double from = starts_when_ready ? span.ready - kInstant : span.scheduled;
    write_flow(R"("s")", span.id, cause_thread_, from);
    write_flow(R"("f","bp":"e")", span.id, span.thread, span.start);
  }

  void write_flow(std::string_view phase, uint32_t id, int thread, double time) {
    out_ << ",\n"
            R"({"pid":1,"tid":)"
         << thread + 1 << R"(,"cat":"cause","name":"cause","ph":)" << phase << R"(,"id":)" << id
         << R"(,"ts":)" << Time{std::max(time, 0.0)} << '}';
  }

  void write_sources() {
    std::set<std::string_view> seen;
    size_t total = 0;
    out_ << R"(,"sources":{)";
    for (const Site& site : sites_) {
      if (!seen.insert(site.file).second) continue;
      const std::string path = modules::url_to_path(site.file).value_or(site.file);
      if (!path.starts_with('/')) continue;
      auto source = read_whole_file(path.c_str());
      if (!source || source->size() > kLargestSource || total + source->size() > kAllSources)
        continue;
      out_ << (total > 0 ? "," : "") << Quoted{site.file} << ':' << Quoted{as_text(source->span())};
      total += source->size() + 1;
    }
    out_ << '}';
  }

  std::ostream& out_;
  const Trace::Contents& trace_;
  const std::deque<Site>& sites_;
  std::unordered_map<uint32_t, const Span*> jobs_;
  uint16_t cause_thread_ = 0;
};

}  // namespace

Result<void> write_trace_file(const std::string& path, const Trace::Contents& trace,
                              const std::deque<Site>& sites) {
  std::ofstream out(path, std::ios::binary);
  if (!out) return system_error(errno, "open", path);

  const bool is_page = path.ends_with(".html");
  if (is_page) out << kPageBeforeTrace;
  EventWriter(out, trace, sites).write(is_page);
  if (is_page) out << kPageAfterTrace;
  out.close();
  if (!out) return system_error(errno, "write", path);
  return {};
}

}  // namespace devir::diagnostics
