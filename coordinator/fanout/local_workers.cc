#include "coordinator/fanout/local_workers.h"

#include <algorithm>
#include <csignal>

#include "support/error.h"

namespace toolsweep {

void LocalWorkers::Provide(std::size_t wanted, const std::string& address) {
  constexpr std::size_t kStartsPerWorker = 10;
  std::erase_if(children_, [&](const auto& child) {
    const std::optional<int> status = child.second->Wait();
    // One that was killed shows nothing wrong with the program.
    if (status && status != 128 + SIGKILL &&
        ++exits_since_dismissal_ >= kStartsPerWorker * limit_) {
      throw Error("workers keep exiting, with status {}, before they connect", *status);
    }
    return status.has_value();
  });
  while (children_.size() < std::min(wanted, limit_)) {
    const std::string name = fmt::format("local-{}", ++started_);
    children_[name] = std::make_unique<Child>(
        Command{.arguments = {program_, "worker", "--connect", address, "--name", name}});
  }
}

void LocalWorkers::Dismiss(const std::string& name) {
  exits_since_dismissal_ = 0;
  const auto child = children_.find(name);
  if (child == children_.end()) return;
  // It has not been waited for, so the id is still its own.
  kill(child->second->pid(), SIGKILL);
  children_.erase(child);
}

void LocalWorkers::Signal(int signal) {
  for (const pid_t pid : Pids()) kill(pid, signal);
}

std::vector<pid_t> LocalWorkers::Pids() const {
  std::vector<pid_t> pids;
  pids.reserve(children_.size());
  for (const auto& child : children_) pids.push_back(child.second->pid());
  return pids;
}

}  // namespace toolsweep
