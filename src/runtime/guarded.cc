#include "runtime/guarded.h"

#include "runtime/instance.h"

namespace devir {

Result<void> check_name(Instance& instance, std::string_view name, Access access) {
  if (name.contains('\0')) {
    return type_error("ERR_INVALID_ARG_VALUE", "The argument must not contain null bytes");
  }
  return instance.permissions().check(access, name);
}

Result<void> Path::assign(Instance& instance, std::string given, Access access) {
  const size_t given_size = given.size();
  text_ = instance.environment().anchor(std::move(given));
  prefix_ = text_.size() - given_size;
  return check_name(instance, text_, access);
}

Result<std::string> text_or_bytes_from_js(v8::Isolate* isolate, v8::Local<v8::Value> value) {
  if (value->IsString()) return from_js<std::string>(isolate, value);
  BufferSource source;
  if (!source.reset(value)) return wrong_type("a string or a buffer");
  return std::string(as_text(source.read()));
}

Instance& instance_of(v8::Isolate* isolate) {
  return Instance::of(isolate);
}

}  // namespace devir
