#include "coordinator/phases/audit/audit.h"

#include <fmt/format.h>

#include <algorithm>

#include "coordinator/phases/audit/hunk_map.h"
#include "coordinator/phases/audit/report.h"
#include "coordinator/phases/baseline.h"
#include "coordinator/phases/detection.h"
#include "coordinator/phases/gate.h"
#include "coordinator/phases/integrate/build_traces.h"
#include "coordinator/phases/integrate/commits.h"
#include "coordinator/phases/repository.h"
#include "coordinator/phases/security.h"
#include "coordinator/phases/spec/spec.h"
#include "coordinator/phases/transitions.h"
#include "shards/edits.h"
#include "support/durable.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// A file, since the manifest cannot tell of its own commit.
constexpr std::string_view kRecordIsDue = "commit-due";

constexpr const char* kKeepOrRevert =
    "keep it as a change of its own if it is yours; otherwise revert it";

class Audit {
 public:
  explicit Audit(Run& run) : run_(run), pipeline_(run.manifest().pipeline()), map_(run.manifest()) {
    const std::string recorded = StringAt(pipeline_, "baselineSha");
    if (run_.git() == nullptr || recorded.empty()) return;
    baseline_ = run_.git()->Resolve(recorded);
    if (baseline_) return;
    run_.progress().Note(fmt::format(
        "The baseline commit {} is not in this clone, so only the files that the manifest names "
        "are audited. Fetch it to audit all.",
        recorded));
  }

  Json Perform() {
    if (baseline_) AuditRepository(*baseline_);
    for (const std::string& path : map_.NamedFiles()) AuditNamedFile(path);
    for (const Json& tool : run_.manifest().tools()) ApplyChecklist(tool);
    return {{"against", baseline_ ? Json(*baseline_) : Json()},
            {"mapped", std::move(mapped_)},
            {"flagged", std::move(flagged_)},
            {"built", std::move(built_)}};
  }

 private:
  std::string ContentNow(const std::string& path) const {
    return ReadPlainFile(run_, path).value_or("");
  }

  bool WasEditedByHand(const std::string& path) const {
    return Member(pipeline_, "written").contains(path) && !IsAsWeWroteIt(run_, path);
  }

  void AuditRepository(const std::string& baseline) {
    const Git& git = *run_.git();
    const std::vector<std::string> staged = git.Staged();
    std::vector<std::string> changed = git.ChangedSince(baseline);
    std::erase_if(changed, [&](const std::string& path) {
      return IsStatePath(path) || IsUntouchable(run_.manifest(), path);
    });
    const std::map<std::string, std::string> originals = git.FilesAt(baseline, changed);
    for (const std::string& path : changed) {
      const std::optional<std::string> before =
          originals.contains(path) ? std::optional(originals.at(path)) : std::nullopt;
      const std::string now = ContentNow(path);
      std::vector<Hunk> hunks = DiffHunks(before.value_or(""), now);
      const bool hides_more = std::count(staged.begin(), staged.end(), path) > 0 &&
                              AuditStagedFile(path, before.value_or(""), hunks);
      // Binary, or changed only in its mode.
      if (hunks.empty() && !hides_more && !(before == now && IsAsWeWroteIt(run_, path))) {
        hunks.push_back({.line = 1});
      }
      AuditHunks(path, before, now, hunks);
    }
  }

  /// Flags what the next commit would take along although the work tree does not show it.
  bool AuditStagedFile(const std::string& path, const std::string& before,
                       const std::vector<Hunk>& shown) {
    const std::size_t flagged = flagged_.size();
    const std::string staged = run_.git()->StagedFile(path).value_or("");
    for (const Hunk& hunk : DiffHunks(before, staged)) {
      if (map_.OwnersOfFile(path) == nullptr && map_.OwnersOfHunk(path, hunk).empty() &&
          !HasSameChange(shown, hunk)) {
        Flag(path, hunk.line, "no tool or setup step accounts for this change in the index",
             "commit it separately if it is yours; otherwise unstage it");
      }
    }
    return flagged_.size() > flagged;
  }

  void AuditHunks(const std::string& path, const std::optional<std::string>& before,
                  const std::string& now, const std::vector<Hunk>& hunks) {
    if (hunks.empty()) return;
    if (IsAsBuilt(run_, path)) return built_.push_back(Place(path, hunks.front().line));
    if (const std::vector<std::string>* owners = map_.OwnersOfFile(path)) {
      for (const Hunk& hunk : hunks) AuditOwnedHunk(path, hunk, *owners);
      return;
    }
    const std::vector<Hunk> ours = map_.OwnHunks(path, before.value_or(""), now);
    for (const Hunk& hunk : hunks) {
      const std::vector<std::string> owners = map_.OwnersOfHunk(path, hunk);
      if (!owners.empty()) {
        Map(path, hunk.line, owners);
      } else if (HasSameChange(ours, hunk)) {
        Map(path, hunk.line, map_.OwnersOfInsertions(path));
      } else if (ChangesOnlyLayout(hunk) && IsAsWeWroteIt(run_, path)) {
        Map(path, hunk.line, {"a commit hook's formatting"});
      } else if (before) {
        Flag(path, hunk.line, "no tool or setup step accounts for this change", kKeepOrRevert);
      } else {
        Flag(path, hunk.line, "no tool or setup step accounts for this new file",
             "keep it if it is yours; ignore it in git if a build wrote it");
      }
    }
  }

  /// In a file that we generated, or that another program changed without recording how.
  void AuditOwnedHunk(const std::string& path, const Hunk& hunk,
                      const std::vector<std::string>& owners) {
    if (WasEditedByHand(path)) {
      return Flag(path, hunk.line, "toolsweep generates this file, and it was edited since",
                  "make the change in the manifest, or it will be replaced");
    }
    if (const auto secret = FindSecret(hunk.added, run_.manifest().document()["app"])) {
      return Flag(path, hunk.line, "this change holds " + *secret, "take it out, and revoke it");
    }
    if (baseline_ && !IsAsWeWroteIt(run_, path)) {
      for (const std::string& endpoint : EndpointsIn(hunk.added)) {
        if (run_.git()->Mentions(*baseline_, endpoint)) continue;
        return Flag(path, hunk.line, fmt::format("the app did not use {} before", endpoint),
                    "let the tool use only what the UI uses, or reject it");
      }
    }
    Map(path, hunk.line, owners);
  }

  void AuditNamedFile(const std::string& path) {
    const std::optional<std::string> now = ReadPlainFile(run_, path);
    if (!now && !map_.IsNeededByATool(path)) return;
    const std::vector<std::string> lost = map_.OwnersOfLostEdits(path, now.value_or(""));
    if (!lost.empty()) {
      return Flag(path, 1, fmt::format("the edit for {} is no longer there", Join(lost, ", ")),
                  "restore it, or remove the tool");
    }
    if (baseline_ || !now || IsUntouchable(run_.manifest(), path)) return;
    if (const std::optional<std::string> copy = ReadBaselineCopy(run_, path)) {
      AuditHunks(path, copy, *now, DiffHunks(*copy, *now));
    } else if (const std::vector<std::string>* owners = map_.OwnersOfFile(path)) {
      AuditOwnedHunk(path, {.line = 1, .added = *now}, *owners);
    } else if (WasEditedByHand(path)) {
      Flag(path, 1, "it has changed since toolsweep edited it",
           "review it by hand, since there is no earlier version to compare with");
    } else if (Member(pipeline_, "written").contains(path)) {
      Map(path, 1, map_.OwnersOfInsertions(path));
    }
  }

  void ApplyChecklist(const Json& tool) {
    if (!IsWired(tool) && !IsWiredByOthers(tool)) return;
    std::vector<std::string> findings = SecurityFindings(run_.manifest(), tool);
    if (const std::optional<std::string> missing = MissingApproval(tool);
        missing && IsAccepted(tool)) {
      findings.push_back(*missing);
    }
    if (MutationOf(tool) != Mutation::kNone &&
        SubmitsAutomatically(ContentNow(OwnFile(tool)), IdOf(tool))) {
      findings.emplace_back("its form changes state, but has `toolautosubmit`");
    }
    if (findings.empty()) return;
    const std::vector<std::string> sources = StringsAt(tool, "source");
    flagged_.push_back(
        {{"at", sources.empty() ? Place(std::string(kManifestPath), 1) : sources.front()},
         {"why",
          fmt::format("{} fails the security checklist: {}", IdOf(tool), Join(findings, "; "))},
         {"disposition", "correct that, or remove the tool"}});
  }

  static std::string Place(const std::string& path, int line) {
    return fmt::format("{}:{}", path, line);
  }

  void Map(const std::string& path, int line, const std::vector<std::string>& owners) {
    mapped_.push_back({{"at", Place(path, line)}, {"to", owners}});
  }

  void Flag(const std::string& path, int line, const std::string& why, const char* disposition) {
    flagged_.push_back({{"at", Place(path, line)}, {"why", why}, {"disposition", disposition}});
  }

  Run& run_;
  const Json& pipeline_;
  HunkMap map_;
  std::optional<std::string> baseline_;
  Json mapped_ = Json::array();
  Json flagged_ = Json::array();
  Json built_ = Json::array();
};

}  // namespace

void WriteReport(Run& run) {
  WriteSpec(run);
  const std::optional<std::string> old = ReadFileIfExists(PathInside(run.root(), kReportPath));
  if (old && !Trim(*old).ends_with(kReportSignature)) {
    KeepCopyBeforeReplacing(run, std::string(kReportPath));
  }
  PublishFile(run.root() / kReportPath, RenderReport(run.manifest(), run.root()));
  PublishFile(PathInside(run.root(), kHtmlReportPath),
              RenderHtmlReport(run.manifest(), run.root()));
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
  if (completes) PublishFile(run.state().PathOf(kRecordIsDue), "");
  run.Save();
  CommitAuditIfDue(run);
}

void CommitAuditIfDue(Run& run) {
  const Manifest& manifest = run.manifest();
  if (manifest.phase() != Phase::kDone || !fs::exists(run.state().PathOf(kRecordIsDue))) return;
  if (CommitsBatches(manifest) && IsTrue(manifest.pipeline(), "commitWebmcpifyDir")) {
    CommitPaths(run, {}, "chore(webmcp): record verification and audit (webmcpify)");
  }
  RemoveDurably({run.state().PathOf(kRecordIsDue)});
}

std::size_t CountFlaggedHunks(const Manifest& manifest) {
  return Member(Member(manifest.pipeline(), "audit"), "flagged").size();
}

}  // namespace toolsweep
