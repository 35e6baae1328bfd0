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

template <class T>
struct Environment::Locked {
  T value;
  std::mutex mutex;
};

void Environment::use_own_directory(std::string directory) {
  directory_ = std::make_shared<Locked<std::string>>(std::move(directory));
}

void Environment::use_own_variables(Variables variables) {
  variables_ = std::make_shared<Locked<Variables>>(std::move(variables));
}

Result<std::string> Environment::directory() const {
  if (!directory_) return process_directory();
  const std::scoped_lock lock(directory_->mutex);
  return directory_->value;
}

Result<void> Environment::change_directory(const std::string& path) {
  auto failure = [&] {
    const int number = errno;
    return system_error(number, "chdir", directory().value_or(""), path);
  };
  if (!directory_) return chdir(path.c_str()) == 0 ? Result<void>() : failure();

  // With "/." only a directory resolves.
  const CString real(realpath(path.empty() ? "" : (anchor(path) + "/.").c_str(), nullptr));
  if (!real || access(real.get(), X_OK) != 0) return failure();
  const std::scoped_lock lock(directory_->mutex);
  directory_->value = real.get();
  return {};
}

std::string Environment::anchor(std::string path) const {
  if (!directory_ || path.empty() || path.starts_with('/')) return path;
  const std::scoped_lock lock(directory_->mutex);
  return directory_->value + (directory_->value.ends_with('/') ? "" : "/") + path;
}

std::optional<std::string> Environment::variable(const std::string& name) const {
  if (variables_) {
    const std::scoped_lock lock(variables_->mutex);
    const auto found = variables_->value.find(name);
    return found == variables_->value.end() ? std::nullopt : std::optional(found->second);
  }
  const std::scoped_lock lock(process_variables_mutex);
  const char* value = std::getenv(name.c_str());
  return value == nullptr ? std::nullopt : std::optional<std::string>(value);
}

std::vector<std::string> Environment::variable_names() const {
  if (variables_) {
    const std::scoped_lock lock(variables_->mutex);
    return std::ranges::to<std::vector>(std::views::keys(variables_->value));
  }
  std::vector<std::string> names;
  for_each_process_variable([&](auto name, auto) { names.emplace_back(name); });
  return names;
}

Environment::Variables Environment::variables() const {
  if (variables_) {
    const std::scoped_lock lock(variables_->mutex);
    return variables_->value;
  }
  Variables all;
  for_each_process_variable([&](auto name, auto value) { all.emplace(name, value); });
  return all;
}

void Environment::set_variable(const std::string& name, const std::string& value) {
  if (name.empty() || name.contains('=')) return;
  if (variables_) {
    const std::scoped_lock lock(variables_->mutex);
    variables_->value[name] = value;
    return;
  }
  const std::scoped_lock lock(process_variables_mutex);
  setenv(name.c_str(), value.c_str(), 1);
}

void Environment::remove_variable(const std::string& name) {
  if (variables_) {
    const std::scoped_lock lock(variables_->mutex);
    variables_->value.erase(name);
    return;
  }
  const std::scoped_lock lock(process_variables_mutex);
  unsetenv(name.c_str());
}

}  // namespace devir
