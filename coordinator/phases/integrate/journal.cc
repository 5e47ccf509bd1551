#include "coordinator/phases/integrate/journal.h"

#include <algorithm>

#include "coordinator/phases/integrate/commits.h"
#include "coordinator/phases/repository.h"
#include "support/error.h"
#include "support/text.h"

namespace toolsweep {
namespace {

void AppendOnce(Json& list, const Json& item) {
  if (std::find(list.begin(), list.end(), item) == list.end()) list.push_back(item);
}

/// Those of `paths` that hold uncommitted work which is not ours.
std::vector<std::string> PathsWithOthersWork(Run& run, std::vector<std::string> paths) {
  const Json& written = Member(run.manifest().pipeline(), "written");
  const std::vector<std::string> dirty =
      run.git() != nullptr ? run.git()->Status().dirty : std::vector<std::string>();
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
  std::vector<std::string> ids;
  ids.reserve(batch.edits.size());
  for (const auto& edits : batch.edits) ids.push_back(edits.first);
  const bool adds = batch.edits.begin()->second.is_array();
  return OneLine(fmt::format("{} {} (webmcpify)",
                             adds ? "feat(webmcp): expose" : "chore(webmcp): withdraw",
                             Join(ids, ", ")));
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
      if (std::find(edits.begin(), edits.end(), edit) == edits.end())
        AppendOnce(tool["formerEdits"], edit);
    }
    if (!batch.changes.Paths().empty()) tool["batchCommit"] = nullptr;
    tool.erase("verifiedAgainst");
  }
}

void RecordSetup(Json& pipeline, const Batch& batch) {
  for (const auto& [step, paths] : batch.setup_paths) {
    for (const std::string& path : paths) AppendOnce(pipeline["setup"][step], path);
  }
  for (const Json& edit : batch.setup_edits) AppendOnce(pipeline["setupEdits"], edit);
}

void CommitRecordedBatch(Run& run, const Json& journal) {
  const std::string subject = StringAt(journal, "subject");
  const std::string head = StringAt(journal, "head");
  std::optional<std::string> commit =
      run.git()->FindCommit(subject, head.empty() ? std::nullopt : std::optional(head));
  // Files of earlier, uncommitted batches go along: this one does not build without them.
  std::vector<std::string> paths;
  for (const auto& file : Member(run.manifest().pipeline(), "written").items()) {
    if (IsAsWeWroteIt(run, file.key())) paths.push_back(file.key());
  }
  if (!commit) {
    std::vector<std::string> own;
    for (const Json& file : Member(journal, "files")) own.push_back(StringAt(file, "path"));
    const std::vector<std::string> changed = PathsWithOthersWork(run, own);
    if (!changed.empty()) {
      throw Error("{} changed before the last batch was committed. Commit that, then run again",
                  Join(changed, ", "));
    }
    if (CommitPaths(run, paths, subject)) commit = run.git()->Head();
  }
  if (!commit) return;
  // A commit hook may have reformatted them.
  RecordWritten(run, paths);
  for (const std::string& id : StringsAt(journal, "tools")) {
    Json* tool = run.manifest().FindTool(id);
    if (tool != nullptr && IsWired(*tool)) (*tool)["batchCommit"] = *commit;
  }
}

void CloseJournal(Run& run) {
  run.manifest().pipeline().erase("batch");
  run.Save();
  ChangeSet::Forget(run.state());
}

}  // namespace

void BeginBatch(Run& run, const Batch& batch) {
  const std::vector<std::string> paths = batch.changes.Paths();
  for (const std::string& path : paths) {
    if (!IsUntouchable(run.manifest(), path)) continue;
    throw Error("{} must change, but holds uncommitted work. Commit or restore it, then run again",
                path);
  }
  std::vector<std::string> shared = PathsWithOthersWork(run, paths);
  if (CommitsBatches(run.manifest())) {
    RequireCleanIndex(run);
    if (const std::vector<std::string> ignored = run.git()->Ignored(paths); !ignored.empty()) {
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
  std::erase_if(shared, [&](const std::string& path) {
    if (batch.generated.contains(path)) KeepCopyBeforeReplacing(run, path);
    return batch.generated.contains(path);
  });
  run.manifest().pipeline()["batch"] = {{"files", batch.changes.Prepare()}, {"shared", shared}};
  run.Save();
  batch.changes.Apply();
}

void AbandonBatch(Run& run) {
  const Json& files = Member(Member(run.manifest().pipeline(), "batch"), "files");
  for (const std::string& path : ChangeSet::Revert(run.state(), files)) {
    run.progress().Note(fmt::format("{} has changed since the batch began, so it stays.", path));
  }
  CloseJournal(run);
}

void CompleteBatch(Run& run, const Batch& batch) {
  Manifest& manifest = run.manifest();
  Json journal = manifest.pipeline()["batch"];
  RecordTools(manifest, batch);
  RecordSetup(manifest.pipeline(), batch);
  // The hashes are of what we wrote, not of what is there now: the build took a while.
  for (const Json& file : journal["files"]) {
    manifest.pipeline()["written"][StringAt(file, "path")] = StringAt(file, "after", kDeletedFile);
  }
  for (const std::string& path : StringsAt(journal, "shared")) {
    manifest.pipeline()["written"].erase(path);
  }
  manifest.pipeline()["waveEdited"] = true;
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
  const Json journal = Member(run.manifest().pipeline(), "batch");
  if (journal.is_null()) return;
  if (!journal.contains("subject")) return AbandonBatch(run);
  if (CommitsBatches(run.manifest()) && run.git() != nullptr) CommitRecordedBatch(run, journal);
  CloseJournal(run);
}

}  // namespace toolsweep
