#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace toolsweep {

/// What a worker keeps from one job to the next: parsed files, and a browser with its logins.
/// Each job takes its spec and gives its shard, both as JSON text.
class Workbench {
 public:
  Workbench();
  ~Workbench();

  /// Forgets everything. `paths` are each followed by a NUL byte.
  void Reset(const std::string& root, std::string_view paths);

  std::string Survey(const std::string& spec);
  std::string Inventory(const std::string& spec);
  std::string Plan(const std::string& spec);
  std::string Verify(const std::string& spec);

 private:
  struct State;
  State& state();

  std::unique_ptr<State> state_;
};

}  // namespace toolsweep
