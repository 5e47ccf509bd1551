#include "coordinator/phases/verify/freshness.h"

#include <fmt/format.h>

#include <set>

#include "coordinator/phases/integrate/generated_files.h"
#include "coordinator/phases/integrate/undo.h"
#include "coordinator/phases/repository.h"
#include "coordinator/phases/transitions.h"
#include "coordinator/phases/verify/visits.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// The key of `files` that stands for all files of the app's runtime.
std::string RuntimeKey(const Json& runtime) { return StringAt(runtime, "folder") + "/runtime/"; }

/// Of all that the runtime and the verifier take from the manifest.
std::string HashOfEntry(const Json& tool) {
  std::string prints = HashOfDefinition(tool);
  for (const char* key : {"kind", "route", "auth", "examples", "expect", "effects", "undo"}) {
    prints += Fingerprint(tool, key);
  }
  return HashHex(prints);
}

/// The same for a checkout with other line ends.
std::string AsOnAnySystem(std::string_view text) {
  return ReplaceAll(text.substr(ByteOrderMarkSize(text)), "\r\n", "\n");
}

std::optional<std::string> ReadCode(const fs::path& root, const std::string& path) {
  try {
    return ReadFile(PathInside(root, path));
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

Freshness::Freshness(fs::path root, const Manifest& manifest)
    : root_(std::move(root)), manifest_(manifest) {
  const auto note = [&](const Json& edits) {
    for (const Json& edit : edits) {
      if (edit.contains("text")) AppendOnce(insertions_[StringAt(edit, "path")], edit);
    }
  };
  for (const Json& tool : manifest.tools()) note(Member(tool, "edits"));
  note(Member(manifest.pipeline(), "setupEdits"));
}

Json Freshness::Stamp(const Json& tool) {
  std::set<std::string> paths;
  for (const std::string& source : StringsAt(tool, "source")) paths.insert(FileOfSource(source));
  std::string table;
  for (const Json& edit : Member(tool, "edits")) {
    if (IsTableEdit(edit)) {
      table = StringAt(edit, "path");
    } else {
      paths.insert(StringAt(edit, "path"));
    }
  }
  Json files = Json::object();
  for (const std::string& path : paths) files[path] = HashOf(path);
  for (const std::string& path : PathsThatLostEdits(tool)) files[path] = "without its insertion";

  const Json& app = manifest_.AppOf(tool);
  if (!table.empty()) {
    // Of its own definition, so that a change to its neighbours does not concern it.
    const Json& definition = Member(TableAt(table), IdOf(tool));
    files[table] = definition.is_null() ? HashOf(table) : HashHex(CompactJson(definition));
    const Json& runtime = Member(Member(manifest_.pipeline(), "runtimes"), AppName(app));
    const std::string key = RuntimeKey(runtime);
    std::string hashes;
    for (const std::string& path : StringsAt(runtime, "files")) {
      if (path.starts_with(key)) hashes += HashOf(path);
    }
    files[key] = HashHex(hashes);
  }

  Json roles = Json::array();
  for (const Visit& visit : PlanVisits(tool, app).visits) roles.push_back(TextOrNull(visit.role));
  return {{"entry", HashOfEntry(tool)}, {"files", std::move(files)}, {"roles", std::move(roles)}};
}

std::optional<std::string> Freshness::WhyStale(const Json& tool) {
  const Json& then = Member(tool, "verifiedAgainst");
  if (!Member(then, "entry").is_string()) return std::nullopt;
  const Json now = Stamp(tool);
  for (const auto& file : now["files"].items()) {
    if (Member(Member(then, "files"), file.key()) == file.value()) continue;
    return fmt::format("{} {}", file.key(),
                       file.value() == kDeletedFile ? "is gone" : "has changed");
  }
  if (now["entry"] != then["entry"]) return "its entry in the manifest has changed";
  if (now["roles"] != Member(then, "roles")) return "the roles that can sign in have changed";
  return std::nullopt;
}

std::vector<std::string> Freshness::PathsThatLostEdits(const Json& tool) {
  std::vector<std::string> paths;
  for (const Json& own : Member(tool, "edits")) {
    const std::string path = StringAt(own, "path");
    const auto is_lost = [&](const Json& edit) {
      const bool is_meant = own.contains("setup") ? ReferenceTo(edit) == own : edit == own;
      return is_meant && !HoldsEdit(CodeOf(path).value_or(""), edit);
    };
    if (std::ranges::any_of(insertions_[path], is_lost)) paths.push_back(path);
  }
  return paths;
}

bool Freshness::IsAsIntegrated(const Json& tool) {
  const auto holds_definition = [&](const Json& edit) {
    return !IsTableEdit(edit) ||
           Member(TableAt(StringAt(edit, "path")), IdOf(tool)) == DefinitionOf(tool);
  };
  const Json& edits = Member(tool, "edits");
  return PathsThatLostEdits(tool).empty() &&
         std::all_of(edits.begin(), edits.end(), holds_definition);
}

const std::optional<std::string>& Freshness::CodeOf(const std::string& path) {
  const auto [known, unread] = code_.try_emplace(path);
  if (unread) known->second = ReadCode(root_, path);
  return known->second;
}

const std::string& Freshness::HashOf(const std::string& path) {
  const auto [known, unread] = hashes_.try_emplace(path);
  if (unread) {
    const std::optional<std::string>& code = CodeOf(path);
    known->second =
        code ? HashHex(AsOnAnySystem(TakeOut(*code, insertions_[path], {}))) : kDeletedFile;
  }
  return known->second;
}

const Json& Freshness::TableAt(const std::string& path) {
  const auto [known, unread] = tables_.try_emplace(path);
  if (unread) known->second = DefinitionsInTable(CodeOf(path).value_or(""));
  return known->second;
}

void ReopenStaleTools(Run& run) {
  Manifest& manifest = run.manifest();
  Freshness freshness(run.root(), manifest);
  for (Json* tool : manifest.ToolsWith(Status::kVerified)) {
    const std::optional<std::string> why = freshness.WhyStale(*tool);
    if (!why) continue;
    run.progress().Note(fmt::format("{} will be verified again: {}.", IdOf(*tool), *why));
    SetStatus(*tool, Status::kIntegrated);
    (*tool)["attempts"] = 0;
    tool->erase("verifiedAgainst");
  }
  Rewind(manifest);
}

}  // namespace toolsweep
