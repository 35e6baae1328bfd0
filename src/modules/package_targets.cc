#include "modules/package_targets.h"

#include <ada.h>

#include <algorithm>
#include <ranges>

#include "support/ascii.h"

namespace devir::modules {
namespace {

using enum Target::Kind;

constexpr std::string_view kInvalidTarget = "ERR_INVALID_PACKAGE_TARGET";

/// Whether a step of `path` could leave the package or enter another, however it is spelled.
bool has_forbidden_step(std::string_view path) {
  std::string plain = ada::unicode::percent_decode(path, path.find('%'));
  // A URL parser drops these, so ".\t." would be a step up.
  std::erase_if(plain,
                [](char character) { return std::string_view("\t\n\r").contains(character); });
  std::ranges::replace(plain, '\\', '/');
  plain = to_lower_ascii(std::move(plain));
  return std::ranges::any_of(std::views::split(plain, '/'), [](auto range) {
    const std::string_view step(range);
    return step == "." || step == ".." || step == "node_modules";
  });
}

std::string fill_pattern(std::string_view target, std::string_view filling) {
  std::string filled;
  for (const char character : target) {
    filled += character == '*' ? filling : std::string_view(&character, 1);
  }
  return filled;
}

bool is_array_index(std::string_view key) {
  return !key.empty() && key.find_first_not_of("0123456789") == std::string_view::npos;
}

/// What a target comes to under the importer's conditions.
struct Outcome {
  enum class Kind : uint8_t { kNoMatch, kExcluded, kFound };
  Kind kind = Kind::kNoMatch;
  std::string location;
};

class Lookup {
 public:
  Lookup(const Package& package, const Importer& importer, std::string_view field)
      : package_(package), importer_(importer), field_(field) {}

  /// Follows the key of `map` that fits `request` best.
  Result<Outcome> in_map(const Target& map, std::string_view request) {
    const Target* best = nullptr;
    for (const auto& [key, item] : std::views::zip(map.keys, map.items)) {
      const size_t star = key.find('*');
      if (star == std::string::npos) {
        if (key != request || request.ends_with('/')) continue;
        return follow_exact(item, key);
      }
      const std::string_view suffix = std::string_view(key).substr(star + 1);
      const bool matches = request.size() >= key.size() && !suffix.contains('*') &&
                           request.starts_with(std::string_view(key).substr(0, star)) &&
                           request.ends_with(suffix);
      if (!matches) continue;
      if (best != nullptr &&
          std::pair(star, key.size()) <= std::pair(key_.find('*'), key_.size())) {
        continue;
      }
      best = &item;
      key_ = key;
      filling_ = request.substr(star, request.size() - star - suffix.size());
    }
    return best == nullptr ? Outcome{} : follow(*best);
  }

  Result<Outcome> follow_exact(const Target& target, std::string_view key) {
    key_ = key;
    filling_.reset();
    return follow(target);
  }

  [[nodiscard]] Failure invalid_config(const std::string& reason) const {
    const std::string by = importer_.name.empty() ? "" : " while importing " + importer_.name;
    return error("ERR_INVALID_PACKAGE_CONFIG",
                 "Invalid package config " + package_.file() + by + ". " + reason);
  }

 private:
  Result<Outcome> follow(const Target& target) {
    switch (target.kind) {
      case kNull:
        return Outcome{.kind = Outcome::Kind::kExcluded};
      case kString:
        return follow_string(target);
      case kArray:
        return follow_alternatives(target);
      case kObject:
        return follow_conditions(target);
      case kOther:
        break;
    }
    return invalid_target(target);
  }

  Result<Outcome> follow_string(const Target& target) {
    const std::string& text = target.text;
    if (text.starts_with("./")) {
      if (has_forbidden_step(text.substr(2))) return invalid_target(target);
      if (filling_ && has_forbidden_step(*filling_)) {
        return invalid_specifier(fill_pattern(key_, *filling_),
                                 "request is not a valid match in pattern \"" + key_ +
                                     "\" for the \"" + field_ + "\" resolution of " +
                                     package_.file(),
                                 importer_);
      }
    } else if (field_ != "imports" || text.starts_with("../") || text.starts_with('/') ||
               ada::can_parse(text)) {
      return invalid_target(target);
    }
    return Outcome{.kind = Outcome::Kind::kFound,
                   .location = filling_ ? fill_pattern(text, *filling_) : text};
  }

  Result<Outcome> follow_alternatives(const Target& target) {
    Result<Outcome> last =
        Outcome{.kind = target.items.empty() ? Outcome::Kind::kExcluded : Outcome::Kind::kNoMatch};
    for (const Target& item : target.items) {
      Result<Outcome> outcome = follow(item);
      const bool decides = outcome ? outcome->kind == Outcome::Kind::kFound
                                   : outcome.error().details().code != kInvalidTarget;
      if (decides) return outcome;
      if (!outcome || outcome->kind == Outcome::Kind::kExcluded) last = std::move(outcome);
    }
    return last;
  }

  Result<Outcome> follow_conditions(const Target& target) {
    if (std::ranges::any_of(target.keys, is_array_index)) {
      return invalid_config("\"" + field_ + "\" cannot contain numeric property keys.");
    }
    for (const auto& [key, item] : std::views::zip(target.keys, target.items)) {
      if (key != "default" && !std::ranges::contains(importer_.conditions, key)) continue;
      Outcome outcome = DEVIR_TRY(follow(item));
      if (outcome.kind != Outcome::Kind::kNoMatch) return outcome;
    }
    return Outcome{};
  }

  [[nodiscard]] Failure invalid_target(const Target& target) const {
    const std::string shown = "\"" + target.text + "\"";
    const std::string subject = key_ == "." ? "main target " + shown + " defined"
                                            : "target " + shown + " defined for '" + key_ + "'";
    const bool lacks_dot = field_ == "exports" && !target.text.starts_with("./");
    return error(kInvalidTarget, "Invalid \"" + field_ + "\" " + subject +
                                     " in the package config " + package_.file() +
                                     importer_.mention() +
                                     (lacks_dot ? "; targets must start with \"./\"" : ""));
  }

  const Package& package_;
  const Importer& importer_;
  std::string field_;
  std::string key_;
  std::optional<std::string_view> filling_;
};

}  // namespace

std::optional<PackageSpecifier> PackageSpecifier::parse(std::string_view specifier) {
  size_t end = specifier.find('/');
  if (specifier.starts_with('@')) {
    if (end == std::string_view::npos) return std::nullopt;
    end = specifier.find('/', end + 1);
  }
  const std::string_view name = specifier.substr(0, end);
  if (name.empty() || name.starts_with('.') || name.contains('%') || name.contains('\\')) {
    return std::nullopt;
  }
  return PackageSpecifier{.name = std::string(name),
                          .subpath = "." + std::string(specifier.substr(name.size()))};
}

Failure invalid_specifier(std::string_view specifier, const std::string& reason,
                          const Importer& importer) {
  return type_error("ERR_INVALID_MODULE_SPECIFIER", "Invalid module \"" + std::string(specifier) +
                                                        "\" " + reason + importer.mention());
}

Result<std::string> find_export(const Package& package, const std::string& subpath,
                                const Importer& importer) {
  const Target& exports = package.exports;
  Lookup lookup(package, importer, "exports");
  auto is_subpath = [](const std::string& key) { return key.starts_with('.'); };
  const bool is_map = exports.kind == kObject && std::ranges::any_of(exports.keys, is_subpath);
  if (is_map && !std::ranges::all_of(exports.keys, is_subpath)) {
    return lookup.invalid_config(
        "\"exports\" cannot contain some keys starting with '.' and some not. The exports object "
        "must either be an object of package subpath keys or an object of main entry condition "
        "name keys only.");
  }

  Outcome outcome;
  if (is_map) {
    outcome = DEVIR_TRY(lookup.in_map(exports, subpath));
  } else if (subpath == "." && exports.kind != kOther) {
    outcome = DEVIR_TRY(lookup.follow_exact(exports, subpath));
  }
  if (outcome.kind == Outcome::Kind::kFound) return outcome.location;
  const std::string problem =
      subpath == "." ? "No \"exports\" main defined"
                     : "Package subpath '" + subpath + "' is not defined by \"exports\"";
  return error("ERR_PACKAGE_PATH_NOT_EXPORTED",
               problem + " in " + package.file() + importer.mention());
}

Result<std::string> find_import(const Package* package, const std::string& specifier,
                                const Importer& importer) {
  if (specifier == "#" || specifier.ends_with('/')) {
    return invalid_specifier(specifier, "is not a valid internal imports specifier name", importer);
  }
  if (package != nullptr && package->imports.kind == kObject) {
    Lookup lookup(*package, importer, "imports");
    const Outcome outcome = DEVIR_TRY(lookup.in_map(package->imports, specifier));
    if (outcome.kind == Outcome::Kind::kFound) return outcome.location;
  }
  return type_error("ERR_PACKAGE_IMPORT_NOT_DEFINED",
                    "Package import specifier \"" + specifier + "\" is not defined" +
                        (package != nullptr ? " in package " + package->file() : "") +
                        importer.mention());
}

}  // namespace devir::modules
