#include "modules/package_reader.h"

#include "modules/locations.h"
#include "modules/source_text.h"

namespace devir::modules {
namespace {

/// Real packages nest their conditions about five deep.
constexpr int kDeepestTarget = 64;

class Parser {
 public:
  Parser(v8::Isolate* isolate, Package& package)
      : isolate_(isolate), context_(isolate->GetCurrentContext()), package_(package) {}

  Result<void> parse(ByteView content) {
    const auto root = DEVIR_TRY(parse_json(content));
    if (!root->IsObject() || root->IsArray()) return invalid("It must hold an object");
    const auto object = root.As<v8::Object>();
    package_.name = DEVIR_TRY(text_of(object, "name"));
    package_.main = DEVIR_TRY(text_of(object, "main"));
    package_.type = DEVIR_TRY(text_of(object, "type"));
    if (package_.type != "module" && package_.type != "commonjs") package_.type.reset();
    package_.exports = DEVIR_TRY(to_target(DEVIR_TRY(member(object, "exports")), 0));
    package_.imports = DEVIR_TRY(to_target(DEVIR_TRY(member(object, "imports")), 0));
    return {};
  }

 private:
  [[nodiscard]] Failure invalid(const std::string& reason) const {
    return error("ERR_INVALID_PACKAGE_CONFIG",
                 "Invalid package config " + package_.file() + ". " + reason + ".");
  }

  JsResult parse_json(ByteView content) {
    const auto text = DEVIR_TRY(source_text(isolate_, content));
    v8::TryCatch catcher(isolate_);
    if (auto value = attempt(v8::JSON::Parse(context_, text))) return value;
    if (catcher.HasTerminated()) {
      catcher.ReThrow();
      return Failure::thrown();
    }
    return invalid(DEVIR_TRY(from_js<std::string>(isolate_, catcher.Message()->Get()))
                       .substr(std::string_view("Uncaught ").size()));
  }

  /// Null if absent. What a program has put on Object.prototype does not count.
  JsResult member(v8::Local<v8::Object> object, std::string_view name) {
    const v8::Local<v8::String> key = intern(isolate_, name);
    if (!DEVIR_TRY(attempt(object->HasOwnProperty(context_, key)))) return v8::Null(isolate_);
    return attempt(object->Get(context_, key));
  }

  Result<std::optional<std::string>> text_of(v8::Local<v8::Object> object, std::string_view name) {
    const auto value = DEVIR_TRY(member(object, name));
    if (!value->IsString()) return std::nullopt;
    return from_js<std::string>(isolate_, value);
  }

  Result<Target> to_target(v8::Local<v8::Value> value, int depth) {
    if (depth > kDeepestTarget) return invalid("Its conditions are nested too deeply");
    if (value->IsNull()) return Target{};
    if (!value->IsObject()) {
      const auto text = DEVIR_TRY(attempt(value->ToString(context_)));
      return Target{.kind = value->IsString() ? Target::Kind::kString : Target::Kind::kOther,
                    .text = DEVIR_TRY(from_js<std::string>(isolate_, text))};
    }

    const auto object = value.As<v8::Object>();
    const auto keys = DEVIR_TRY(attempt(object->GetOwnPropertyNames(
        context_, v8::ONLY_ENUMERABLE, v8::KeyConversionMode::kConvertToString)));
    Target target{.kind = value->IsArray() ? Target::Kind::kArray : Target::Kind::kObject};
    for (uint32_t index = 0; index < keys->Length(); ++index) {
      const auto key = DEVIR_TRY(attempt(keys->Get(context_, index)));
      const auto item = DEVIR_TRY(attempt(object->Get(context_, key)));
      target.keys.push_back(DEVIR_TRY(from_js<std::string>(isolate_, key)));
      target.items.push_back(DEVIR_TRY(to_target(item, depth + 1)));
    }
    return target;
  }

  v8::Isolate* isolate_;
  v8::Local<v8::Context> context_;
  Package& package_;
};

}  // namespace

Result<const Package*> PackageReader::in(const std::string& directory) {
  if (const auto found = packages_.find(directory); found != packages_.end()) {
    return found->second.get();
  }
  auto package = std::make_unique<Package>(Package{.directory = directory});
  const std::optional<Bytes> content = files_.read(package->file());
  if (!content) return nullptr;
  const v8::HandleScope handles(isolate_);
  DEVIR_TRY(Parser(isolate_, *package).parse(content->view()));
  return packages_.emplace(directory, std::move(package)).first->second.get();
}

Result<const Package*> PackageReader::around(const std::string& directory) {
  if (const auto found = scopes_.find(directory); found != scopes_.end()) return found->second;
  const Package* package = nullptr;
  for (std::string at = directory; last_part_of(at) != "node_modules"; at = parent_of(at)) {
    package = DEVIR_TRY(in(at));
    if (package != nullptr || at == "/") break;
  }
  scopes_.emplace(directory, package);
  return package;
}

}  // namespace devir::modules
