#include "coordinator/phases/repository.h"

#include <fmt/format.h>

#include "support/hash.h"
#include "support/path_spelling.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// Adds the files of the submodule at `path`, and of those inside it.
void AddSubmodule(const fs::path& root, const std::string& path, std::vector<std::string>& files,
                  std::vector<std::string>& gaps) {
  const fs::path folder = root / PathBytes(path);
  if (!fs::exists(folder / ".git")) {
    return gaps.push_back(
        fmt::format("the submodule {} is not checked out, so it was not read; run `git submodule "
                    "update --init`",
                    path));
  }
  gaps.push_back(fmt::format(
      "the submodule {} is read but never edited; if it holds an app, run toolsweep inside it",
      path));
  const GitStatus status = Git::Open(folder).value().Status();
  for (const std::string& file : status.files) files.push_back(JoinPath(path, file));
  for (const std::string& inner : status.submodules) {
    AddSubmodule(root, JoinPath(path, inner), files, gaps);
  }
}

std::vector<std::string> GapsOfCheckout(const GitStatus& status) {
  std::vector<std::string> gaps;
  for (const std::string& path : status.dirty) {
    if (!path.ends_with('/') || IsStatePath(path)) continue;
    gaps.push_back(fmt::format(
        "{} is a repository of its own, so it was not read; if it holds an app, run toolsweep "
        "inside it",
        path));
  }
  if (!status.left_out.empty()) {
    gaps.emplace_back(
        "what the sparse checkout leaves out was not read; if an app needs some of it, add that "
        "with `git sparse-checkout add`");
  }
  return gaps;
}

}  // namespace

void RequireRestingCheckout(Run& run) {
  // State that is kept elsewhere is thrown away, so `check` can serve as a hook of a merge.
  if (run.git() != nullptr && run.options().state_root.empty()) run.git()->RequireNoOperation();
}

Snapshot TakeSnapshot(Run& run) {
  RequireRestingCheckout(run);
  return SnapshotOf(run.root(), run.git());
}

Snapshot SnapshotOf(const fs::path& root, const Git* git) {
  if (git == nullptr) return {.files = FileIndex::Walk(root)};

  GitStatus status = git->Status();
  std::vector<std::string> gaps = GapsOfCheckout(status);
  for (const std::string& path : status.submodules) AddSubmodule(root, path, status.files, gaps);
  std::erase_if(status.files, IsStatePath);
  return {FileIndex(root, std::move(status.files)), std::move(status.dirty),
          std::move(status.submodules), std::move(gaps)};
}

std::string StateOfFile(Run& run, const std::string& path) {
  const std::optional<std::string> bytes = ReadFileIfExists(PathInside(run.root(), path));
  return bytes ? HashHex(*bytes) : std::string(kDeletedFile);
}

bool IsAsWeWroteIt(Run& run, const std::string& path) {
  const std::string written = StringAt(Member(run.manifest().pipeline(), "written"), path);
  return !written.empty() && written == StateOfFile(run, path);
}

std::optional<std::string> ReadPlainFile(Run& run, const std::string& path) {
  if (!IsRepositoryPath(path)) return std::nullopt;
  const fs::path file = run.root() / PathBytes(JoinPath("", path));
  const bool plain = fs::is_regular_file(file) && fs::canonical(file) == file &&
                     fs::file_size(file) <= kMaxSourceBytes;
  return plain ? std::optional(ReadFile(file)) : std::nullopt;
}

bool IsStatePath(const std::string& path) {
  static const std::string inner = fmt::format("/{}/", kStateFolder);
  return path.starts_with(std::string_view(inner).substr(1)) || Contains(path, inner);
}

std::string KeepCopy(Run& run, const std::string& path, const std::string& content) {
  std::string copy =
      fmt::format("{}/replaced/{}-{}", kStateFolder, HashHex(content).substr(0, 8), BaseName(path));
  PublishFile(PathInside(run.root(), copy), content);
  return copy;
}

void KeepCopyBeforeReplacing(Run& run, const std::string& path) {
  const std::optional<std::string> content = ReadFileIfExists(PathInside(run.root(), path));
  if (!content) return;
  run.progress().Note(
      fmt::format("{} is generated, but someone else wrote to it. That version is now {}.", path,
                  KeepCopy(run, path, *content)));
}

}  // namespace toolsweep
