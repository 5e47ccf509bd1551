#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "coordinator/check/drift.h"
#include "shards/manifest.h"
#include "support/files.h"

namespace toolsweep {

/// Looks in the code for what the manifest says that integration put there. Reads each file once.
class WiringDrift {
 public:
  WiringDrift(fs::path root, const Manifest& manifest)
      : root_(std::move(root)), manifest_(manifest) {}

  /// The insertions and the table entry that a wired tool lacks. `place` is where its action is.
  std::vector<Drift> LostBy(const Json& tool, const Drift& place);

  /// The runtimes and their starts, for the apps of the tools that LostBy was asked about.
  std::vector<Drift> LostSetup();

  /// True if the code defines the tool otherwise than its entry does.
  bool TableDiffers(const Json& tool);

 private:
  const std::string& Content(const std::string& path);
  /// Null if a formatter has made the table something other than JSON.
  const Json& Definitions(const std::string& table);
  bool IsInTable(const Json& tool, const std::string& table);

  fs::path root_;
  const Manifest& manifest_;

  std::map<std::string, std::string> contents_;
  std::map<std::string, Json> definitions_;
  std::map<std::string, std::set<std::string>> tables_by_app_;
};

}  // namespace toolsweep
