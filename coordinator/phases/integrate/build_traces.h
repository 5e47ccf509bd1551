#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "coordinator/phases/run.h"

namespace toolsweep {

/// Builds rewrite files that git tracks, such as a generated route tree or a tsconfig. This records
/// them in `pipeline.builtFiles` for the audit, and saves uncommitted work that a build overwrites.
class BuildTraces {
 public:
  explicit BuildTraces(Run& run) : run_(run) {}

  void Watch(const std::function<void()>& build);

 private:
  using Contents = std::map<std::string, std::string>;

  /// Those that are not ours, and small enough to be someone's work.
  Contents ReadDirtyFiles(const std::vector<std::string>& dirty) const;

  Run& run_;
  std::optional<std::vector<std::string>> dirty_;  ///< After the last build.
};

/// Does the same for a build during which an earlier run ended, if there was one.
void RecoverFromBuild(Run& run);

/// True if a build changed the file last.
bool IsAsBuilt(Run& run, const std::string& path);

/// A development server writes its own version of the files that a build generates. While `serve`
/// runs, a change to such a file is the build's too.
void FollowBuiltFiles(Run& run, const std::function<void()>& serve);

}  // namespace toolsweep
