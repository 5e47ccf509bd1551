#include "coordinator/phases/verify/freshness.h"

#include <fmt/format.h>

#include <set>

#include "coordinator/phases/integrate/generated_files.h"
#include "coordinator/phases/repository.h"
#include "coordinator/phases/transitions.h"
#include "coordinator/phases/verify/visits.h"
#include "shards/edits.h"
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
std::optional<std::string> ReadCode(const fs::path& root, const std::string& path) {
  try {
    const std::string text = ReadFile(PathInside(root, path));
    return ReplaceAll(std::string_view(text).substr(ByteOrderMarkSize(text)), "\r\n", "\n");
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

Freshness::Freshness(fs::path root, const Manifest& manifest)
    : root_(std::move(root)), manifest_(manifest), apps_by_area_(manifest.AppsByArea()) {}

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

  const Json& app = AppOf(tool);
  if (!table.empty()) {
    files[table] = HashInTable(table, tool);
    const Json& runtime = Member(Member(manifest_.pipeline(), "runtimes"), AppName(app));
    const std::string key = RuntimeKey(runtime);
    std::string hashes;
    for (const std::string& path : StringsAt(runtime, "files")) {
      if (path.starts_with(key)) hashes += HashOf(path);
    }
    files[key] = HashHex(hashes);
  }

  Json roles = Json::array();
  for (const Visit& visit : PlanVisits(tool, app).visits) roles.push_back(RoleOrNull(visit));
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

const Json& Freshness::AppOf(const Json& tool) const {
  const auto known = apps_by_area_.find(StringAt(tool, "area"));
  return known != apps_by_area_.end() ? *known->second : manifest_.AppOf(tool);
}

const std::string& Freshness::HashOf(const std::string& path) {
  const auto [known, unread] = hashes_.try_emplace(path);
  if (unread) {
    const std::optional<std::string> code = ReadCode(root_, path);
    known->second = code ? HashHex(*code) : kDeletedFile;
  }
  return known->second;
}

std::string Freshness::HashInTable(const std::string& path, const Json& tool) {
  const auto [known, unread] = tables_.try_emplace(path);
  if (unread) known->second = DefinitionsInTable(ReadCode(root_, path).value_or(""));
  return known->second.is_null() ? HashOf(path)
                                 : HashHex(CompactJson(Member(known->second, IdOf(tool))));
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
