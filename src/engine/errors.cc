#include "engine/errors.h"

#include "engine/call.h"

namespace devir {
namespace {

const LibraryExport kErrorFromNative{.module = "internal/errors", .name = "errorFromNative"};

}  // namespace

Result<v8::Local<v8::Value>> make_error(v8::Isolate* isolate, const Failure& failure) {
  const Failure::Details& details = failure.details();
  return call(isolate, kErrorFromNative, details.type, details.code, details.message,
              details.properties);
}

void throw_failure(v8::Isolate* isolate, const Failure& failure) {
  if (failure.is_thrown()) return;
  if (const auto error = make_error(isolate, failure)) isolate->ThrowException(*error);
}

Failure wrong_type(const char* expected) {
  return type_error("ERR_INVALID_ARG_TYPE", std::string("The argument must be ") + expected);
}

}  // namespace devir
