#include "runtime/environment.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <mutex>
#include <ranges>

#include "loop/system_error.h"
#include "support/c_pointer.h"

namespace devir {
namespace {

using CString = CPointer<char, std::free>;

/// The C library leaves it to its callers to keep threads apart.
std::mutex process_variables_mutex;

Result<std::string> process_directory() {
  const CString path(getcwd(nullptr, 0));
  if (!path) return system_error(errno, "uv_cwd");
  return path.get();
}

void for_each_process_variable(auto visit) {
  const std::scoped_lock lock(process_variables_mutex);
  for (char* const* entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const size_t equals = text.find('=');
    if (equals != std::string_view::npos) visit(text.substr(0, equals), text.substr(equals + 1));
  }
}

}  // namespace

Environment::Environment(bool owns_process) : owns_process_(owns_process) {
  if (owns_process_) return;
  directory_ = process_directory().value_or("/");
  for_each_process_variable([this](auto name, auto value) { variables_.emplace(name, value); });
}

Result<std::string> Environment::directory() const {
  return owns_process_ ? process_directory() : directory_;
}

Result<void> Environment::change_directory(const std::string& path) {
  auto failure = [&] {
    const int number = errno;
    return system_error(number, "chdir", directory().value_or(""), path);
  };
  if (owns_process_) return chdir(path.c_str()) == 0 ? Result<void>() : failure();

  // With "/." only a directory resolves.
  const CString real(realpath(path.empty() ? "" : (anchor(path) + "/.").c_str(), nullptr));
  if (!real || access(real.get(), X_OK) != 0) return failure();
  directory_ = real.get();
  return {};
}

std::string Environment::anchor(std::string path) const {
  if (owns_process_ || path.empty() || path.starts_with('/')) return path;
  return directory_ + (directory_.ends_with('/') ? "" : "/") + path;
}

std::optional<std::string> Environment::variable(const std::string& name) const {
  if (!owns_process_) {
    const auto found = variables_.find(name);
    return found == variables_.end() ? std::nullopt : std::optional(found->second);
  }
  const std::scoped_lock lock(process_variables_mutex);
  const char* value = std::getenv(name.c_str());
  return value == nullptr ? std::nullopt : std::optional<std::string>(value);
}

std::vector<std::string> Environment::variable_names() const {
  if (!owns_process_) return std::ranges::to<std::vector>(std::views::keys(variables_));
  std::vector<std::string> names;
  for_each_process_variable([&](auto name, auto) { names.emplace_back(name); });
  return names;
}

void Environment::set_variable(const std::string& name, const std::string& value) {
  if (name.empty() || name.contains('=')) return;
  if (!owns_process_) {
    variables_[name] = value;
    return;
  }
  const std::scoped_lock lock(process_variables_mutex);
  setenv(name.c_str(), value.c_str(), 1);
}

void Environment::remove_variable(const std::string& name) {
  if (!owns_process_) {
    variables_.erase(name);
    return;
  }
  const std::scoped_lock lock(process_variables_mutex);
  unsetenv(name.c_str());
}

}  // namespace devir
