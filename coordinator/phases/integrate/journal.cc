#include "coordinator/phases/integrate/journal.h"

#include <algorithm>

#include "coordinator/phases/audit/hunk_map.h"
#include "coordinator/phases/baseline.h"
#include "coordinator/phases/integrate/build_traces.h"
#include "coordinator/phases/integrate/commits.h"
#include "coordinator/phases/integrate/setup.h"
#include "coordinator/phases/integrate/undo.h"
#include "coordinator/phases/repository.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMostIdsWithdrawn = 5;

/// Writing a file that a sparse checkout leaves out would replace it unseen.
void RequireCheckedOut(const GitStatus& status, const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    for (const std::string& left_out : status.left_out) {
      if (!IsWithin(path, left_out)) continue;
      throw Error(
          "the sparse checkout leaves out {}, which has to be written. Add it with `git "
          "sparse-checkout add`, then run again",
          left_out);
    }
  }
}

/// Those of `paths` that hold uncommitted work which is not ours.
std::vector<std::string> PathsWithOthersWork(Run& run, std::vector<std::string> paths,
                                             const std::vector<std::string>& dirty) {
  const Json& written = Member(run.manifest().pipeline(), "written");
  std::erase_if(paths, [&](const std::string& path) {
    const bool may_hold_work = run.git() != nullptr
                                   ? std::binary_search(dirty.begin(), dirty.end(), path)
                                   : written.contains(path);
    return !may_hold_work || IsAsWeWroteIt(run, path);
  });
  return paths;
}

void RecordWritten(Run& run, const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    run.manifest().pipeline()["written"][path] = StateOfFile(run, path);
  }
}

std::string CommitSubject(const Batch& batch) {
  if (!batch.subject.empty()) return batch.subject;
  std::vector<std::string> ids;
  ids.reserve(batch.edits.size());
  for (const auto& edits : batch.edits) ids.push_back(edits.first);
  if (batch.AddsTools()) return fmt::format("feat(webmcp): expose {} (webmcpify)", Join(ids, ", "));
  return OneLine(
      fmt::format("chore(webmcp): withdraw {} (webmcpify)",
                  ids.size() > kMostIdsWithdrawn ? Count(ids.size(), "tool") : Join(ids, ", ")));
}

void RecordTools(Manifest& manifest, const Batch& batch) {
  for (const auto& [id, edits] : batch.edits) {
    Json& tool = *manifest.FindTool(id);
    const Json former = Member(tool, "edits");
    if (edits.is_array()) {
      tool["edits"] = edits;
      tool["exposedAs"] = HashOfDefinition(tool);
      SetStatus(tool, Status::kIntegrated);
    } else {
      tool.erase("edits");
      tool.erase("exposedAs");
    }
    for (const Json& edit : former) {
      if (!edit.contains("setup") && std::find(edits.begin(), edits.end(), edit) == edits.end()) {
        AppendOnce(tool["formerEdits"], edit);
      }
    }
    if (!batch.changes.Paths().empty()) tool["batchCommit"] = nullptr;
    tool.erase("verifiedAgainst");
  }
}

/// Sets aside, for each file that people also write, the version with only the batch's change.
void KeepVersionsToCommit(Run& run, Batch& batch, const std::vector<std::string>& shared) {
  std::map<std::string, EditRecords> staying = batch.Staying(run.manifest());
  std::map<std::string, std::string> committed;
  if (!shared.empty() && run.git()->Head()) committed = run.git()->FilesAt("HEAD", shared);
  for (const std::string& path : batch.changes.Paths()) {
    if (batch.generated.contains(path)) continue;
    std::optional<std::string> version = batch.changes.Content(path);
    if (std::count(shared.begin(), shared.end(), path) > 0) {
      version =
          WithoutEdits(committed.contains(path) ? std::optional(committed[path]) : std::nullopt,
                       batch.going[path], staying[path]);
    }
    // An empty copy stands for a file that holds nothing of ours to commit.
    PublishFile(ChangeSet::CommitCopy(run.state(), path), version.value_or(""));
  }
}

/// The versions to commit instead of files in which someone else has changed more than the layout.
std::map<std::string, fs::path> VersionsToCommit(Run& run, const Json& journal) {
  const std::vector<std::string> shared = StringsAt(journal, "shared");
  std::map<std::string, fs::path> versions;
  for (const Json& file : Member(journal, "files")) {
    const std::string path = StringAt(file, "path");
    const fs::path copy = ChangeSet::CommitCopy(run.state(), path);
    const std::optional<std::string> ours = ReadFileIfExists(copy);
    const std::string now = ReadFileIfExists(PathInside(run.root(), path)).value_or("");
    if (!ours || now == *ours) continue;
    if (std::count(shared.begin(), shared.end(), path) > 0 || !ChangesOnlyLayout({1, *ours, now})) {
      versions[path] = copy;
    }
  }
  return versions;
}

void CommitRecordedBatch(Run& run, const Json& journal) {
  const std::string subject = StringAt(journal, "subject");
  const std::string head = StringAt(journal, "head");
  std::optional<std::string> commit =
      run.git()->FindCommit(subject, head.empty() ? std::nullopt : std::optional(head));
  // Files of earlier, uncommitted batches go along: this one does not build without them.
  std::set<std::string> paths;
  for (const auto& file : Member(run.manifest().pipeline(), "written").items()) {
    if (IsAsWeWroteIt(run, file.key())) paths.insert(file.key());
  }
  for (const Json& file : Member(journal, "files")) paths.insert(StringAt(file, "path"));
  std::map<std::string, fs::path> versions = VersionsToCommit(run, journal);
  std::vector<std::string> mixed;
  std::erase_if(versions, [&](const auto& version) {
    mixed.push_back(version.first);
    return fs::is_empty(version.second) && paths.erase(version.first) > 0;
  });
  const std::vector<std::string> files(paths.begin(), paths.end());
  // A retry, or a removal that is repeated, changes no code and must not repeat its commit.
  const bool has_code =
      !Member(journal, "files").empty() || !run.git()->Status(files).dirty.empty();
  if (!commit && has_code && CommitPaths(run, files, subject, versions)) {
    commit = run.git()->Head();
  }
  for (const std::string& path : mixed) {
    paths.erase(path);
    run.manifest().pipeline()["written"].erase(path);
    run.progress().Note(fmt::format("Your own changes to {} stay uncommitted.", path));
  }
  if (!commit) return;
  // A commit hook may have reformatted them.
  RecordWritten(run, {paths.begin(), paths.end()});
  for (const std::string& id : StringsAt(journal, "tools")) {
    Json* tool = run.manifest().FindTool(id);
    if (tool != nullptr && IsWired(*tool)) (*tool)["batchCommit"] = *commit;
  }
}

void RequireCommittable(Run& run, const Batch& batch, const std::vector<std::string>& shared) {
  RequireCleanIndex(run);
  // What is taken out of a file can be committed without the rest of its changes.
  if (!batch.AddsTools()) return;
  const std::vector<std::string> ignored = run.git()->Ignored(batch.changes.Paths());
  if (!ignored.empty()) {
    throw Error(
        "git ignores {}, without which the batch's commit would be broken. Change the rule, or "
        "use no-commit",
        ignored.front());
  }
  if (!shared.empty()) {
    throw Error(
        "your uncommitted changes to {} would go into the batch's commit. Commit or "
        "stash them, then run again",
        Join(shared, ", "));
  }
}

void KeepBaselineCopies(Run& run, const Batch& batch) {
  for (const std::string& path : batch.changes.Paths()) {
    if (!batch.generated.contains(path)) KeepBaselineCopy(run, path);
  }
  for (const Json& tool : run.manifest().tools()) {
    if (!batch.edits.contains(IdOf(tool))) continue;
    for (const std::string& source : StringsAt(tool, "source")) {
      KeepBaselineCopy(run, FileOfSource(source));
    }
  }
}

/// Takes the batch's insertions out of a file that someone has changed since, and keeps their work.
void UndoInChangedFile(Run& run, const Json& journal, const std::string& path) {
  const Json& made = Member(Member(journal, "made"), path);
  if (made.empty()) {
    return run.progress().Note(
        fmt::format("{} has changed since the batch began, so it stays.", path));
  }
  ChangeSet changes(run.state());
  changes.Set(path, WithoutEdits(changes.Content(path), {made.begin(), made.end()},
                                 RecordedInsertions(run, path)));
  changes.Apply();
}

void CloseJournal(Run& run) {
  run.manifest().pipeline().erase("batch");
  run.Save();
  ChangeSet::Forget(run.state());
}

}  // namespace

void BeginBatch(Run& run, Batch& batch) {
  const std::vector<std::string> paths = batch.changes.Paths();
  GitStatus status;
  if (run.git() != nullptr) {
    run.git()->RequireNoOperation();
    status = run.git()->Status(paths);
  }
  RequireCheckedOut(status, paths);
  std::vector<std::string> shared = PathsWithOthersWork(run, paths, status.dirty);
  if (CommitsBatches(run.manifest())) {
    RequireCommittable(run, batch, shared);
    KeepVersionsToCommit(run, batch, shared);
  }
  std::erase_if(shared, [&](const std::string& path) {
    if (batch.generated.contains(path)) KeepCopyBeforeReplacing(run, path);
    return batch.generated.contains(path);
  });
  KeepBaselineCopies(run, batch);
  run.manifest().pipeline()["batch"] = {
      {"files", batch.changes.Prepare()}, {"shared", shared}, {"made", batch.made}};
  run.Save();
  batch.changes.Apply();
}

void AbandonBatch(Run& run) {
  const Json journal = Member(run.manifest().pipeline(), "batch");
  for (const std::string& path : ChangeSet::Revert(run.state(), Member(journal, "files"))) {
    UndoInChangedFile(run, journal, path);
  }
  CloseJournal(run);
}

void CompleteBatch(Run& run, const Batch& batch) {
  Manifest& manifest = run.manifest();
  Json journal = manifest.pipeline()["batch"];
  RecordTools(manifest, batch);
  RecordSetup(manifest, batch);
  // The hashes are of what we wrote, not of what is there now: the build took a while.
  for (const Json& file : journal["files"]) {
    manifest.pipeline()["written"][StringAt(file, "path")] = StringAt(file, "after", kDeletedFile);
  }
  for (const std::string& path : StringsAt(journal, "shared")) {
    manifest.pipeline()["written"].erase(path);
  }
  manifest.pipeline()["waveEdited"] = true;
  for (const std::string& note : batch.notes) run.progress().Note(note);
  journal.erase("made");
  journal["subject"] = CommitSubject(batch);
  manifest.Log("integrate: " + StringAt(journal, "subject"));
  if (CommitsBatches(manifest)) {
    for (const auto& edits : batch.edits) journal["tools"].push_back(edits.first);
    journal["head"] = run.git()->Head().value_or("");
    manifest.pipeline()["batch"] = journal;
    run.Save();
    CommitRecordedBatch(run, journal);
  }
  CloseJournal(run);
}

void RecoverBatch(Run& run) {
  RecoverFromBuild(run);
  const Json journal = Member(run.manifest().pipeline(), "batch");
  if (journal.is_null()) return;
  if (!journal.contains("subject")) return AbandonBatch(run);
  if (CommitsBatches(run.manifest()) && run.git() != nullptr) CommitRecordedBatch(run, journal);
  CloseJournal(run);
}

}  // namespace toolsweep
