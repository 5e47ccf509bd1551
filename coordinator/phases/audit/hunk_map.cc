#include "coordinator/phases/audit/hunk_map.h"

#include <re2/re2.h>

#include <algorithm>

#include "coordinator/phases/integrate/undo.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr const char* kSetupOwner = "setup";

std::string WithoutLayout(std::string text) {
  std::erase_if(text,
                [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == ';'; });
  std::replace(text.begin(), text.end(), '\'', '"');
  // A formatter puts an element that takes several lines in parentheses.
  static const RE2 around_markup(R"(\(+(<)|(>)\)+)");
  static const RE2 filler(R"(,([)\]}])|\{""\})");
  RE2::GlobalReplace(&text, filler, R"(\1)");
  RE2::GlobalReplace(&text, around_markup, R"(\1\2)");
  return text;
}

void AddOwner(std::vector<std::string>& owners, const std::string& owner) {
  if (std::find(owners.begin(), owners.end(), owner) == owners.end()) owners.push_back(owner);
}

}  // namespace

bool ChangesOnlyLayout(const Hunk& hunk) {
  return hunk.added != hunk.removed && WithoutLayout(hunk.added) == WithoutLayout(hunk.removed);
}

bool HasSameChange(const std::vector<Hunk>& hunks, const Hunk& hunk) {
  return std::any_of(hunks.begin(), hunks.end(), [&](const Hunk& other) {
    return other.added == hunk.added && other.removed == hunk.removed;
  });
}

HunkMap::HunkMap(const Manifest& manifest) {
  AddEdits(kSetupOwner, Member(manifest.pipeline(), "setupEdits"), true);
  AddEdits(kSetupOwner, Member(manifest.pipeline(), "formerSetup"), false);
  // A README that had a note of its own is listed, but is not ours.
  for (const Json& runtime : Member(manifest.pipeline(), "runtimes")) {
    insertions_.try_emplace(StringAt(runtime, "note"));
  }
  const Json& setup = Member(manifest.pipeline(), "setup");
  for (const auto& step : setup.items()) {
    for (const std::string& path : StringsAt(setup, step.key())) {
      named_.insert(path);
      if (!insertions_.contains(path)) AddOwner(whole_files_[path], kSetupOwner);
    }
  }
  for (const Json& tool : manifest.tools()) {
    AddEdits(IdOf(tool), Member(tool, "edits"), true);
    AddEdits(IdOf(tool), Member(tool, "formerEdits"), false);
    if (!IsAccepted(tool) || StatusOf(tool) == Status::kApproved) continue;
    for (const std::string& source : StringsAt(tool, "source")) {
      named_.insert(FileOfSource(source));
      if (IsWiredByOthers(tool)) AddOwner(whole_files_[FileOfSource(source)], IdOf(tool));
    }
  }
}

void HunkMap::AddEdits(const std::string& owner, const Json& edits, bool current) {
  for (const Json& edit : edits) {
    const std::string path = StringAt(edit, "path");
    const std::string text = WithoutLayout(StringAt(edit, "text"));
    if (current) named_.insert(path);
    if (edit.contains("setup")) continue;
    if (IsTableEdit(edit)) {
      AddOwner(whole_files_[path], owner);
    } else {
      insertions_[path].push_back({owner, edit, text, current});
    }
  }
}

const std::vector<HunkMap::Insertion>& HunkMap::InsertionsAt(const std::string& path) const {
  static const std::vector<Insertion> kNoInsertions;
  const auto known = insertions_.find(path);
  return known != insertions_.end() ? known->second : kNoInsertions;
}

bool HunkMap::IsNeededByATool(const std::string& path) const {
  return std::ranges::any_of(InsertionsAt(path), [](const Insertion& insertion) {
    return insertion.current && insertion.owner != kSetupOwner;
  });
}

const std::vector<std::string>* HunkMap::OwnersOfFile(const std::string& path) const {
  auto owners = whole_files_.find(path);
  return owners == whole_files_.end() ? nullptr : &owners->second;
}

std::vector<std::string> HunkMap::OwnersOfHunk(const std::string& path, const Hunk& hunk) const {
  if (InsertionsAt(path).empty()) return {};
  const std::string added = WithoutLayout(hunk.added);
  const std::string removed = WithoutLayout(hunk.removed);
  std::string rest_added = added;
  std::string rest_removed = removed;
  std::vector<std::string> owners;
  for (const Insertion& insertion : InsertionsAt(path)) {
    const bool is_new = Contains(added, insertion.text) && !Contains(removed, insertion.text);
    const bool is_gone = !Contains(added, insertion.text) && Contains(removed, insertion.text);
    if (!(insertion.current ? is_new : is_gone)) continue;
    AddOwner(owners, insertion.owner);
    rest_added = ReplaceAll(rest_added, insertion.text, "");
    rest_removed = ReplaceAll(rest_removed, insertion.text, "");
  }
  if (rest_added != rest_removed) owners.clear();
  return owners;
}

std::vector<Hunk> HunkMap::OwnHunks(const std::string& path, const std::string& before,
                                    const std::string& now) const {
  if (InsertionsAt(path).empty()) return {};
  EditRecords made;
  EditRecords taken_out;
  for (const Insertion& insertion : InsertionsAt(path)) {
    const bool was_there = HoldsEdit(before, insertion.edit);
    if (insertion.current != was_there) (was_there ? taken_out : made).push_back(insertion.edit);
  }
  std::vector<Hunk> hunks = DiffHunks(TakeOut(now, made, {}), now);
  for (Hunk& hunk : DiffHunks(before, TakeOut(before, taken_out, {})))
    hunks.push_back(std::move(hunk));
  return hunks;
}

std::vector<std::string> HunkMap::OwnersOfInsertions(const std::string& path) const {
  std::vector<std::string> owners;
  for (const Insertion& insertion : InsertionsAt(path)) AddOwner(owners, insertion.owner);
  return owners;
}

std::vector<std::string> HunkMap::OwnersOfLostEdits(const std::string& path,
                                                    const std::string& content) const {
  std::vector<std::string> owners;
  for (const Insertion& insertion : InsertionsAt(path)) {
    if (insertion.current && !HoldsEdit(content, insertion.edit)) AddOwner(owners, insertion.owner);
  }
  return owners;
}

}  // namespace toolsweep
