#include "modules/import_resolver.h"

#include <ada.h>

#include "engine/image.h"
#include "modules/locations.h"
#include "support/ascii.h"

namespace devir::modules {
namespace {

constexpr std::string_view kNotFound = "ERR_MODULE_NOT_FOUND";

bool is_path(std::string_view specifier) {
  return specifier == "." || specifier == ".." || specifier.starts_with('/') ||
         specifier.starts_with("./") || specifier.starts_with("../");
}

std::optional<std::string> join_url(std::string_view base, std::string_view relative) {
  const auto parsed_base = ada::parse(base);
  if (!parsed_base) return std::nullopt;
  const auto joined = ada::parse(relative, &*parsed_base);
  if (!joined) return std::nullopt;
  return std::string(joined->get_href());
}

std::string url_in(const std::string& directory, std::string_view relative) {
  return join_url(path_to_url(directory) + (directory == "/" ? "" : "/"), relative).value_or("");
}

/// Whether `name` means a built-in module even without "node:". lib/ keeps the same rule.
bool is_bare_builtin(const Image& image, std::string_view name) {
  const std::string_view head = name.substr(0, name.find('/'));
  return head != "internal" && head != "devir" && head != "test" && image.find(name) != nullptr;
}

}  // namespace

Result<std::string> ImportResolver::resolve(const std::string& specifier,
                                            const std::string& parent_url, bool keeps_links) {
  std::string url = DEVIR_TRY(locate(specifier, parent_url));
  if (!url.starts_with("file:")) return url;

  const std::string path = DEVIR_TRY(path_in(url));
  const FileKind kind = files_.kind_of(path);
  if (kind == FileKind::kDirectory || path.ends_with('/')) {
    return error("ERR_UNSUPPORTED_DIR_IMPORT", "Directory import '" + path +
                                                   "' is not supported resolving ES modules" +
                                                   importer_.mention())
        .with("url", url);
  }
  if (kind == FileKind::kMissing) {
    DEVIR_TRY(files_.check_access(path));
    return error(kNotFound, "Cannot find module '" + path + "'" + importer_.mention())
        .with("url", url);
  }
  if (keeps_links) return url;
  const size_t suffix = std::min(url.find_first_of("?#"), url.size());
  return path_to_url(files_.real_path(path)) + url.substr(suffix);
}

Result<std::string> ImportResolver::path_in(const std::string& url) const {
  std::string path = url.substr(0, url.find_first_of("?#"));
  if (path.contains('%')) {
    const std::string written = path.substr(path.find('/', std::string_view("file://").size()));
    path = to_lower_ascii(std::move(path));
    if (path.contains("%2f") || path.contains("%5c")) {
      return invalid_specifier(written, R"(must not include encoded "/" or "\" characters)",
                               importer_);
    }
  }
  return url_to_path(url);
}

Result<std::string> ImportResolver::locate(const std::string& specifier,
                                           const std::string& parent_url) {
  if (is_path(specifier)) {
    if (auto url = join_url(parent_url, specifier)) return *std::move(url);
  } else if (const auto url = ada::parse(specifier)) {
    return std::string(url->get_href());
  } else if (parent_url.starts_with("file:")) {
    const std::string directory(parent_of(DEVIR_TRY(url_to_path(parent_url))));
    if (specifier.starts_with('#')) return locate_import(specifier, directory);
    return locate_package(specifier, directory);
  } else if (is_bare_builtin(instance_.realm().image(), specifier)) {
    return "node:" + specifier;
  }
  return type_error("ERR_UNSUPPORTED_RESOLVE_REQUEST",
                    "Failed to resolve module specifier \"" + specifier + "\" from \"" +
                        parent_url +
                        "\": Invalid relative URL or base scheme is not hierarchical.");
}

Result<std::string> ImportResolver::locate_export(const Package& package,
                                                  const std::string& subpath) {
  return url_in(package.directory, DEVIR_TRY(find_export(package, subpath, importer_)));
}

Result<std::string> ImportResolver::locate_import(const std::string& specifier,
                                                  const std::string& directory) {
  const Package* package = DEVIR_TRY(packages_.around(directory));
  const std::string target = DEVIR_TRY(find_import(package, specifier, importer_));
  if (target.starts_with("./")) return url_in(package->directory, target);
  return locate_package(target, package->directory);
}

Result<std::string> ImportResolver::locate_package(const std::string& specifier,
                                                   const std::string& directory) {
  if (is_bare_builtin(instance_.realm().image(), specifier)) return "node:" + specifier;
  const auto parts = PackageSpecifier::parse(specifier);
  if (!parts) return invalid_specifier(specifier, "is not a valid package name", importer_);

  const Package* own = DEVIR_TRY(packages_.around(directory));
  if (own != nullptr && own->has_exports() && own->name == parts->name) {
    return locate_export(*own, parts->subpath);
  }

  for (std::string_view at = directory;; at = parent_of(at)) {
    const std::string home = resolve_path(at, "node_modules/" + parts->name);
    if (files_.is_directory(home)) {
      const Package* package = DEVIR_TRY(packages_.in(home));
      if (package != nullptr && package->has_exports()) {
        return locate_export(*package, parts->subpath);
      }
      return parts->subpath == "." ? locate_main(home, package) : url_in(home, parts->subpath);
    }
    if (at == "/") break;
  }
  return error(kNotFound, "Cannot find package '" + parts->name + "'" + importer_.mention());
}

Result<std::string> ImportResolver::locate_main(const std::string& directory,
                                                const Package* package) {
  std::vector<std::string> candidates;
  if (package != nullptr && package->main) {
    for (const char* ending :
         {"", ".js", ".json", ".node", "/index.js", "/index.json", "/index.node"}) {
      candidates.push_back("./" + *package->main + ending);
    }
  }
  candidates.insert(candidates.end(), {"index.js", "index.json", "index.node"});
  for (const std::string& candidate : candidates) {
    const std::string path = resolve_path(directory, candidate);
    if (files_.is_file(path)) return path_to_url(path);
  }
  return error(kNotFound, "Cannot find package '" + resolve_path(directory, candidates.front()) +
                              "'" + importer_.mention());
}

}  // namespace devir::modules
