// Finds modules and reads their sources.

#include "engine/function.h"
#include "loop/system_error.h"
#include "modules/locations.h"
#include "modules/require_resolver.h"
#include "modules/source_text.h"
#include "runtime/guarded.h"
#include "support/read_file.h"

namespace devir {
namespace {

using namespace modules;
using Texts = std::vector<std::string>;

void configure_require(Instance& instance, Texts extensions, Texts conditions) {
  instance.state<RequireSettings>() = {std::move(extensions), std::move(conditions)};
}

Result<std::string> absolute(Instance& instance, const std::string& path) {
  return resolve_path(path.starts_with('/') ? "" : DEVIR_TRY(instance.environment().directory()),
                      path);
}

/// Most searches end in one of the first folders, so each is converted only when its turn comes.
RequireResolver::Found find_in(Instance& instance, const std::string& request,
                               v8::Local<v8::Array> directories, bool keeps_links) {
  RequireResolver resolver(instance, instance.state<RequireSettings>(), keeps_links);
  for (uint32_t index = 0; index < directories->Length(); ++index) {
    const auto item = DEVIR_TRY(attempt(directories->Get(instance.context(), index)));
    const std::string directory = DEVIR_TRY(from_js<std::string>(instance.isolate(), item));
    auto found = resolver.find_in(request, DEVIR_TRY(absolute(instance, directory)));
    if (!found || *found) return found;
  }
  return std::nullopt;
}

RequireResolver::Found find_in_own_package(Instance& instance, const std::string& request,
                                           const std::string& parent, bool keeps_links) {
  return RequireResolver(instance, instance.state<RequireSettings>(), keeps_links)
      .find_in_own_package(request, DEVIR_TRY(absolute(instance, parent)));
}

Result<std::string> resolve_import(Instance& instance, const std::string& specifier,
                                   const std::string& parent_url, const Texts& conditions,
                                   bool keeps_links) {
  Importer importer{.conditions = conditions, .name = url_to_path(parent_url).value_or(parent_url)};
  return ImportResolver(instance, std::move(importer)).resolve(specifier, parent_url, keeps_links);
}

Result<const Package*> package_of(Instance& instance, const std::string& file) {
  const std::string directory(parent_of(DEVIR_TRY(absolute(instance, file))));
  return instance.state<PackageReader>().around(directory);
}

Result<std::optional<std::string>> package_type(Instance& instance, const std::string& file) {
  const Package* package = DEVIR_TRY(package_of(instance, file));
  return package == nullptr ? std::nullopt : package->type;
}

Result<std::optional<std::string>> package_file(Instance& instance, const std::string& file) {
  const Package* package = DEVIR_TRY(package_of(instance, file));
  if (package == nullptr) return std::nullopt;
  return package->file();
}

Result<v8::Local<v8::String>> read_source(v8::Isolate* isolate, const ReadablePath& path) {
  const auto content = read_whole_file(path.c_str());
  if (!content) return system_error(content.error(), "open", path.given());
  return source_text(isolate, content->view());
}

constexpr Export kExports[] = {
    function<configure_require>("configureRequire"),
    function<find_in>("findIn"),
    function<find_in_own_package>("findInOwnPackage"),
    function<resolve_import>("resolveImport"),
    function<package_type>("packageType"),
    function<package_file>("packageFile"),
    function<read_source>("readSource"),
    function<absolute>("absolutePath"),
    function<path_to_url>("pathToUrl"),
    function<url_to_path>("urlToPath"),
};

}  // namespace

extern constexpr Binding resolver_binding{kExports};

}  // namespace devir
