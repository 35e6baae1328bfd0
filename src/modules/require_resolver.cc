#include "modules/require_resolver.h"

#include "modules/locations.h"

namespace devir::modules {
namespace {

constexpr std::string_view kNotFound = "MODULE_NOT_FOUND";

bool names_directory(std::string_view request) {
  const std::string_view last = last_part_of(request);
  return last.empty() || last == "." || last == "..";
}

}  // namespace

RequireResolver::Found RequireResolver::find_in(const std::string& request,
                                                const std::string& directory) {
  const auto parts = PackageSpecifier::parse(request);
  if (parts) {
    if (!files_.is_directory(directory) && files_.check_access(directory)) return std::nullopt;
    const Package* package = DEVIR_TRY(packages_.in(resolve_path(directory, parts->name)));
    if (package != nullptr && package->has_exports()) {
      ImportResolver resolver(instance_, {.conditions = settings_.conditions});
      const std::string url = DEVIR_TRY(resolver.locate_export(*package, parts->subpath));
      return at_url(resolver, url, *package);
    }
  }

  const std::string path = resolve_path(directory, request);
  if (!names_directory(request)) {
    if (auto file = as_file(path)) return file;
    if (auto file = with_extension(path)) return file;
  }
  if (files_.is_directory(path)) {
    if (auto file = DEVIR_TRY(as_directory(path, request))) return file;
  }
  if (!parts && !path.contains('\0')) DEVIR_TRY(files_.check_access(path));
  return std::nullopt;
}

RequireResolver::Found RequireResolver::find_in_own_package(const std::string& request,
                                                            const std::string& parent) {
  const std::string directory(parent_of(parent));
  const Package* package = DEVIR_TRY(packages_.around(directory));
  if (package == nullptr) return std::nullopt;
  ImportResolver resolver(instance_, {.conditions = settings_.conditions, .name = parent});

  if (request.starts_with('#') && package->imports.kind != Target::Kind::kNull) {
    Result<std::string> url = resolver.locate_import(request, directory);
    if (url) return at_url(resolver, *url, *package);
    if (url.error().is_thrown() || url.error().details().code != "ERR_MODULE_NOT_FOUND") {
      return std::move(url).error();
    }
    return std::nullopt;
  }

  if (!package->has_exports()) return std::nullopt;
  const auto parts = PackageSpecifier::parse(request);
  if (!parts || parts->name != package->name) return std::nullopt;
  return at_url(resolver, DEVIR_TRY(resolver.locate_export(*package, parts->subpath)), *package);
}

std::optional<std::string> RequireResolver::as_file(const std::string& path) {
  if (!files_.is_file(path)) return std::nullopt;
  return keeps_links_ ? path : files_.real_path(path);
}

std::optional<std::string> RequireResolver::with_extension(const std::string& path) {
  for (const std::string& extension : settings_.extensions) {
    if (auto file = as_file(path + extension)) return file;
  }
  return std::nullopt;
}

RequireResolver::Found RequireResolver::as_directory(const std::string& path,
                                                     const std::string& request) {
  const Package* package = DEVIR_TRY(packages_.in(path));
  if (package == nullptr || package->main.value_or("").empty()) {
    return with_extension(resolve_path(path, "index"));
  }
  const std::string main = resolve_path(path, package->main.value_or(""));
  if (auto file = as_file(main)) return file;
  for (const std::string& stem : {main, main + "/index", path + "/index"}) {
    if (auto file = with_extension(stem)) return file;
  }
  return error(kNotFound, "Cannot find module '" + main +
                              "'. Please verify that the package.json has a valid \"main\" entry")
      .with("path", package->file())
      .with("requestPath", request);
}

RequireResolver::Found RequireResolver::at_url(const ImportResolver& resolver,
                                               const std::string& url, const Package& package) {
  if (url.starts_with("node:")) return url;
  const std::string path = DEVIR_TRY(resolver.path_in(url));
  if (auto file = as_file(path)) return file;
  return error(kNotFound, "Cannot find module '" + path + "'").with("path", package.file());
}

}  // namespace devir::modules
