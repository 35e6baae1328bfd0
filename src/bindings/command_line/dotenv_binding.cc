#include "engine/function.h"
#include "runtime/instance.h"
#include "support/dotenv.h"

namespace devir {
namespace {

JsResult parse(Instance& instance, const std::string& text) {
  v8::Isolate* isolate = instance.isolate();
  const auto to_text = [&](const std::string& utf8) {
    return attempt(v8::String::NewFromUtf8(isolate, utf8.data(), v8::NewStringType::kNormal,
                                           static_cast<int>(utf8.size())));
  };
  const v8::Local<v8::Object> variables = v8::Object::New(isolate);
  for (const auto& [name, value] : parse_dotenv(text)) {
    DEVIR_TRY(attempt(variables->CreateDataProperty(instance.context(), DEVIR_TRY(to_text(name)),
                                                    DEVIR_TRY(to_text(value)))));
  }
  return variables;
}

constexpr Export kExports[] = {
    function<parse>("parse"),
};

}  // namespace

extern constexpr Binding dotenv_binding{kExports};

}  // namespace devir
