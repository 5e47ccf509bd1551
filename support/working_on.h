#pragma once

#include <functional>
#include <string_view>

namespace toolsweep {

/// Says which file this thread works on while it exists. A worker that a file kills cannot say so
/// afterwards, so on a second attempt it tells the coordinator of each beforehand.
class WorkingOn {
 public:
  using Watcher = std::function<void(std::string_view path)>;

  /// `path` must outlive this.
  explicit WorkingOn(std::string_view path);
  WorkingOn(const WorkingOn&) = delete;
  WorkingOn& operator=(const WorkingOn&) = delete;
  ~WorkingOn();

  /// `watcher` hears of each change on this thread, and of none if it is empty.
  static void Watch(Watcher watcher);

 private:
  std::string_view outer_;
};

}  // namespace toolsweep
