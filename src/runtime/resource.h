#pragma once

#include <optional>
#include <string_view>

#include "engine/wrapper.h"
#include "runtime/instance.h"

namespace devir {

/// A wrapper around something that the loop calls back for: a socket, a watcher, a child process.
/// From `mark_open` until `close` it is rooted, and the instance's teardown will close it.
class Resource : public Wrapper {
 public:
  /// Gives up everything on the loop. It never calls JavaScript, and does nothing the second time.
  void close();
  [[nodiscard]] bool is_open() const { return entry_.has_value(); }

  /// Its name in `process.getActiveResourcesInfo()`, such as "TCPSocketWrap".
  [[nodiscard]] virtual std::string_view kind() const = 0;
  [[nodiscard]] virtual bool keeps_loop_alive() const = 0;

  [[nodiscard]] Instance& instance() const { return instance_; }

  /// The line that opened it, if the loop is being diagnosed.
  [[nodiscard]] SiteId site() const { return site_; }

 protected:
  explicit Resource(Instance& instance) : instance_(instance) {}

  /// Call it after construction, as soon as there is a handle. The destructor may run after the
  /// loop has gone, and must find none.
  void mark_open();

  /// Closes every handle.
  virtual void on_close() = 0;

 private:
  Instance& instance_;
  std::optional<ResourceList::Entries::iterator> entry_;
  SiteId site_ = 0;
};

}  // namespace devir
