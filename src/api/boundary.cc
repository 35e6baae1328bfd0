#include "api/boundary.h"

#include "api/core.h"
#include "api/error_details.h"

namespace devir {
namespace {

const LibraryExport kDescribeError{.module = kHostModule, .name = "describeError"};

Failure failure_for(const Error& problem, const std::string& subject) {
  if (problem.kind() != Error::Kind::kConversion) return error(problem.code(), problem.what());
  // Such a message starts with these words.
  constexpr std::string_view kSubject = "The value";
  std::string message = problem.what();
  if (!subject.empty() && message.starts_with(kSubject))
    message.replace(0, kSubject.size(), subject);
  return (problem.code() == "ERR_OUT_OF_RANGE" ? range_error : type_error)(problem.code(), message);
}

/// So that an error that passes through the host arrives as the same object.
bool rethrow_original(v8::Isolate* isolate, const Error& problem) {
  if (!problem.value()) return false;
  try {
    isolate->ThrowException(to_v8(problem.value().local()));
    return true;
  } catch (const Error&) {
    return false;  // It is another runtime's.
  }
}

}  // namespace

Error error_from_js(v8::Isolate* isolate, v8::Local<v8::Value> thrown, Error::Kind kind) {
  const v8::TryCatch ignored(isolate);
  auto texts =
      call(isolate, kDescribeError, thrown)
          .and_then([&](auto parts) { return from_js<std::vector<std::string>>(isolate, parts); })
          .value_or(std::vector<std::string>{"JavaScript threw a value that cannot be read"});
  texts.resize(4);
  return {texts[0],
          {.kind = kind,
           .code = texts[1],
           .name = texts[2],
           .stack = texts[3],
           .value = Value(to_public(thrown))}};
}

void throw_caught(v8::Isolate* isolate, v8::TryCatch& catcher, const Failure& failure) {
  throw_failure(isolate, failure);
  detail::Core::of(isolate).require_running();
  // The timeout of a vm script further up the stack is ending this call.
  if (!catcher.CanContinue() || !catcher.HasCaught()) throw Error("The script was interrupted");
  const v8::Local<v8::Value> thrown = catcher.Exception();
  catcher.Reset();
  throw error_from_js(isolate, thrown, Error::Kind::kException);
}

void throw_in_js(v8::Isolate* isolate, const std::string& subject) {
  if (Instance::of(isolate).is_stopping()) return isolate->TerminateExecution();
  if (isolate->IsExecutionTerminating()) return;
  try {
    throw;
  } catch (const Error& problem) {
    if (!rethrow_original(isolate, problem)) throw_failure(isolate, failure_for(problem, subject));
  } catch (const std::invalid_argument& problem) {
    throw_failure(isolate, type_error("", problem.what()));
  } catch (const std::out_of_range& problem) {
    throw_failure(isolate, range_error("", problem.what()));
  } catch (const std::exception& problem) {
    throw_failure(isolate, error("", problem.what()));
  } catch (...) {
    throw_failure(isolate, error("", "The host threw an exception of an unknown type"));
  }
}

}  // namespace devir
