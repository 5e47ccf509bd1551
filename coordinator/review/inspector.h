#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "coordinator/phases/run.h"
#include "coordinator/review/desk.h"
#include "support/file_index.h"

namespace toolsweep {

/// What `toolsweep explain` says of a tool. Analysis is the workers' code, so the caller lends it.
using ExplainTool = std::function<Json(Manifest& manifest, const std::string& id)>;

/// Looks at a tool's code as it is now. Takes no lock on the state and writes nothing. It reads
/// only the files of the run, and no request can name one. Calls wait for each other.
class Inspector : private Progress {
 public:
  Inspector(fs::path root, fs::path program, ExplainTool explain);

  /// {"note", "legs": [{"title", "steps": [{"file", "line", "firstLine", "lines"}]}]}: the way
  /// to the real control, and then to each effect.
  Json Chain(const Edition& edition, const std::string& id);

  /// {"inCode", "refusal", "files": [{"path", "setup", "generated", "diff"}]}: what integrating
  /// this tool alone would change, or else what it has changed. `setup` marks what all tools of an
  /// app share.
  Json Patch(const Edition& edition, const std::string& id, bool fill_only);

 private:
  void Begin(std::string_view, std::size_t) override {}
  void Step(std::string_view) override {}
  void Note(std::string_view) override {}

  Json& OwnCopyOf(const Edition& edition, const std::string& id);
  Json Excerpt(const std::string& place);

  const RunOptions options_;
  const ExplainTool explain_;

  std::mutex mutex_;
  std::optional<Run> run_;  ///< A dry run, on a copy of the manifest of edition `copied_`.
  std::uint64_t copied_ = 0;
  std::optional<FileIndex> files_;
};

}  // namespace toolsweep
