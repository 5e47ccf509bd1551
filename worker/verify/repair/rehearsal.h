#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "worker/verify/checks/seeding.h"

namespace toolsweep {

/// Tries drives for one tool on its page, with no tool registered for them. Every write is blocked,
/// other actions' controls are out of reach, and the browser's storage is put back after each try.
class Rehearsal {
 public:
  /// `spec` is a repair job's. Opens its page.
  Rehearsal(Session& session, const Json& spec);
  ~Rehearsal();

  /// Empty if the drive takes the tool's approved action and no other. Otherwise, what it does.
  std::string FindFault(const Json& drive);

  /// What a helper of templates/verify/repair/search.ts says of a drive, on a fresh page.
  Json Survey(std::string_view helper, const Json& drive);

  /// Whether a script of the page has called `exposeTools`.
  bool HasRuntime();

 private:
  void Reload();
  /// Calls a helper, and returns the writes that were stopped.
  std::vector<Request> Act(std::string_view helper, const std::vector<Json>& arguments,
                           Json& answer);
  std::string FaultInAction(const Json& drive, const Example& example);
  std::string FaultInWrites(const std::vector<Request>& writes, const std::string& token) const;

  Session& session_;
  const Json& tool_;
  const Json& brief_;
  const std::string url_;
  Scene scene_{session_};
  StorageCheckpoint at_start_;
  std::unique_ptr<Seeding> seeding_;
  bool touched_ = false;
};

}  // namespace toolsweep
