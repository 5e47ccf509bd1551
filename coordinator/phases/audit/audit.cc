#include "coordinator/phases/audit/audit.h"

#include <fmt/format.h>

#include <algorithm>

#include "coordinator/phases/audit/hunk_map.h"
#include "coordinator/phases/audit/report.h"
#include "coordinator/phases/detection.h"
#include "coordinator/phases/integrate/commits.h"
#include "coordinator/phases/transitions.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

class Audit {
 public:
  explicit Audit(Run& run)
      : run_(run), pipeline_(run.manifest().pipeline()), map_(run.manifest()) {}

  Json Perform() {
    const std::string recorded = StringAt(pipeline_, "baselineSha");
    const std::optional<std::string> baseline =
        run_.git() != nullptr && !recorded.empty() ? run_.git()->Resolve(recorded) : std::nullopt;
    if (baseline) {
      for (const std::string& path : run_.git()->ChangedSince(*baseline)) {
        if (!IsStatePath(path) && !IsUntouchable(run_.manifest(), path)) {
          AuditChangedFile(path, *baseline);
        }
      }
    }
    for (const std::string& path : map_.NamedFiles()) AuditNamedFile(path, baseline.has_value());
    return {{"against", baseline ? Json(*baseline) : Json()},
            {"mapped", std::move(mapped_)},
            {"flagged", std::move(flagged_)}};
  }

 private:
  /// A link or a submodule has no text of its own to compare.
  std::string ContentNow(const std::string& path) const {
    const fs::path file = run_.root() / path;
    const bool readable = fs::is_regular_file(fs::symlink_status(file)) &&
                          fs::file_size(file) <= kMaxSourceBytes &&
                          !JoinPath("", path).starts_with("..");
    return readable ? ReadFile(PathInside(run_.root(), path)) : "";
  }

  bool WasEditedByHand(const std::string& path) const {
    return Member(pipeline_, "written").contains(path) && !IsAsWeWroteIt(run_, path);
  }

  void AuditChangedFile(const std::string& path, const std::string& baseline) {
    const std::optional<std::string> before = run_.git()->FileAt(baseline, path);
    std::vector<Hunk> hunks = DiffHunks(before.value_or(""), ContentNow(path));
    // Binary, or changed only in its mode or in the index.
    if (hunks.empty()) hunks.push_back({.line = 1});
    const std::vector<std::string>* file_owners = map_.OwnersOfFile(path);
    for (const Hunk& hunk : hunks) {
      if (file_owners != nullptr && WasEditedByHand(path)) {
        return Flag(path, hunk.line, "toolsweep generates this file, and it was edited since",
                    "make the change in the manifest, or it will be replaced");
      }
      const std::vector<std::string> owners =
          file_owners != nullptr ? *file_owners : map_.OwnersOfHunk(path, hunk);
      if (!owners.empty()) {
        Map(path, hunk.line, owners);
      } else if (ChangesOnlyLayout(hunk) && IsAsWeWroteIt(run_, path)) {
        Map(path, hunk.line, {"a commit hook's formatting"});
      } else if (before) {
        Flag(path, hunk.line, "no tool or setup step accounts for this change",
             "keep it as a change of its own if it is yours; otherwise revert it");
      } else {
        Flag(path, hunk.line, "no tool or setup step accounts for this new file",
             "keep it if it is yours; ignore it in git if a build wrote it");
      }
    }
  }

  /// Without a baseline to compare with, only what we recorded can be checked.
  void AuditNamedFile(const std::string& path, bool compared) {
    if (!fs::exists(run_.root() / path) && !map_.IsNeededByATool(path)) return;
    const std::vector<std::string> lost = map_.OwnersOfLostEdits(path, ContentNow(path));
    if (!lost.empty()) {
      Flag(path, 1, fmt::format("the edit for {} is no longer there", Join(lost, ", ")),
           "restore it, or reject the tool");
    } else if (!compared && WasEditedByHand(path)) {
      Flag(path, 1, "it has changed since toolsweep edited it",
           "review it by hand, since there is no baseline commit to compare with");
    } else if (!compared && Member(pipeline_, "written").contains(path)) {
      const std::vector<std::string>* owners = map_.OwnersOfFile(path);
      Map(path, 1, owners != nullptr ? *owners : map_.OwnersOfLostEdits(path, ""));
    }
  }

  void Map(const std::string& path, int line, const std::vector<std::string>& owners) {
    mapped_.push_back({{"at", fmt::format("{}:{}", path, line)}, {"to", owners}});
  }

  void Flag(const std::string& path, int line, const std::string& why, const char* disposition) {
    flagged_.push_back(
        {{"at", fmt::format("{}:{}", path, line)}, {"why", why}, {"disposition", disposition}});
  }

  Run& run_;
  const Json& pipeline_;
  HunkMap map_;
  Json mapped_ = Json::array();
  Json flagged_ = Json::array();
};

}  // namespace

void WriteReport(Run& run) {
  const std::optional<std::string> old = ReadFileIfExists(PathInside(run.root(), kReportPath));
  if (old && !Trim(*old).ends_with(kReportSignature)) {
    KeepCopyBeforeReplacing(run, std::string(kReportPath));
  }
  PublishFile(run.root() / kReportPath, RenderReport(run.manifest()));
}

void RunAudit(Run& run) {
  Manifest& manifest = run.manifest();
  const bool completes = manifest.phase() == Phase::kAudit;
  // Verifying again after a wave has closed changes no code, and what others have committed since
  // is not ours to audit.
  const bool audited = completes && IsTrue(manifest.pipeline(), "waveClosed") &&
                       manifest.pipeline().contains("audit");
  if (!audited) {
    Json findings = Audit(run).Perform();
    manifest.pipeline()["audit"] = std::move(findings);
  }
  if (completes) {
    RefreshDetection(run);
    Advance(manifest);
  }
  // Report first: `done` promises that it is there.
  WriteReport(run);
  run.Save();
  if (completes && CommitsBatches(manifest) && IsTrue(manifest.pipeline(), "commitWebmcpifyDir")) {
    CommitPaths(run, {}, "chore(webmcp): record verification and audit (webmcpify)");
  }
}

std::size_t CountFlaggedHunks(const Manifest& manifest) {
  return Member(Member(manifest.pipeline(), "audit"), "flagged").size();
}

}  // namespace toolsweep
