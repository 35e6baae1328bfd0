#include "runtime/resource.h"

namespace devir {

ResourceList::ResourceList() = default;
ResourceList::~ResourceList() = default;

void ResourceList::close_all() {
  while (!entries_.empty()) entries_.back()->close();
}

void Resource::mark_open() {
  if (entry_) return;
  ResourceList::Entries& entries = instance_.resources().entries_;
  entry_ = entries.emplace(entries.end(), this);
  if (Observer* observer = instance_.observer()) site_ = observer->current_site();
}

void Resource::close() {
  if (!entry_) return;
  const auto entry = *entry_;
  entry_.reset();
  on_close();
  instance_.resources().entries_.erase(entry);
}

}  // namespace devir
