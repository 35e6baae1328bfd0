#pragma once

#include <cppgc/persistent.h>

#include <list>

namespace devir {

class Resource;

/// An instance's open resources, oldest first. Being in it keeps them from the garbage collector.
class ResourceList {
 public:
  using Entries = std::list<cppgc::Persistent<Resource>>;

  ResourceList();
  ResourceList(const ResourceList&) = delete;
  ResourceList& operator=(const ResourceList&) = delete;
  ~ResourceList();

  [[nodiscard]] const Entries& entries() const { return entries_; }
  void close_all();

 private:
  friend Resource;

  Entries entries_;
};

}  // namespace devir
