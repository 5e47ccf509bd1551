#include "coordinator/check/wiring_drift.h"

#include <fmt/format.h>

#include "coordinator/phases/integrate/generated_files.h"
#include "coordinator/phases/integrate/undo.h"
#include "shards/edits.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

std::string NameOfInsertion(const Json& edit) {
  constexpr std::size_t kMaxBytes = 60;
  const std::string marker = MarkerOf(edit);
  if (!marker.empty()) return "its marker " + marker;
  return fmt::format("`{}`", Shorten(OneLine(Trim(StringAt(edit, "text"))), kMaxBytes));
}

}  // namespace

std::vector<Drift> WiringDrift::LostBy(const Json& tool, const Drift& place) {
  std::vector<Drift> lost;
  for (const Json& edit : Member(tool, "edits")) {
    if (edit.contains("setup")) continue;
    const std::string path = StringAt(edit, "path");
    const bool is_table = IsTableEdit(edit);
    if (is_table) tables_by_app_[AppName(manifest_.AppOf(tool))].insert(path);
    if (is_table ? IsInTable(tool, path) : HoldsEdit(Content(path), edit)) continue;
    // A file that was renamed has taken its markers along.
    if (!is_table && Content(path).empty() && HoldsEdit(Content(place.path), edit)) continue;
    Drift drift = place;
    drift.kind = DriftKind::kLostMarker;
    drift.message = fmt::format("{} has lost {} in {}.", IdOf(tool),
                                is_table ? "its definition" : NameOfInsertion(edit), path);
    lost.push_back(std::move(drift));
  }
  return lost;
}

std::vector<Drift> WiringDrift::LostSetup() {
  std::vector<Drift> lost;
  const auto add = [&](const std::string& app, const std::string& path, const std::string& what) {
    lost.push_back({.kind = DriftKind::kLostMarker,
                    .path = path,
                    .message = fmt::format("The tools of {} cannot start: {}.", app, what)});
  };
  for (const Json& edit : Member(manifest_.pipeline(), "setupEdits")) {
    const std::string app = StringAt(edit, "app");
    const std::string path = StringAt(edit, "path");
    if (StringAt(edit, "step") != kRuntimeStarted || !tables_by_app_.contains(app)) continue;
    if (!HoldsEdit(Content(path), edit)) add(app, path, NameOfInsertion(edit) + " is gone");
  }
  for (const auto& [app, tables] : tables_by_app_) {
    const Json& runtime = Member(Member(manifest_.pipeline(), "runtimes"), app);
    std::vector<std::string> gone = StringsAt(runtime, "files");
    std::erase_if(gone, [&](const std::string& path) {
      return path.ends_with(".d.ts") || !Content(path).empty();
    });
    if (!gone.empty()) {
      add(app, gone.front(), fmt::format("their runtime lacks {}", Count(gone.size(), "file")));
    }
    const std::string index = FolderOfRuntime(runtime).Index();
    for (const std::string& table : tables) {
      const std::string_view name = BaseName(table);
      const std::string imported = fmt::format("./tools/{}", name.substr(0, name.rfind('.')));
      if (Content(index).empty() || Contains(Content(index), imported)) continue;
      add(app, index, fmt::format("it no longer imports {}", imported));
    }
  }
  return lost;
}

bool WiringDrift::TableDiffers(const Json& tool) {
  if (tool.contains("exposedAs") && tool["exposedAs"] != HashOfDefinition(tool)) return true;
  for (const Json& edit : Member(tool, "edits")) {
    if (!IsTableEdit(edit)) continue;
    const Json& written = Member(Definitions(StringAt(edit, "path")), IdOf(tool));
    // As plain JSON, whose objects are equal in any order of their keys.
    if (!written.is_null() && nlohmann::json(written) != nlohmann::json(DefinitionOf(tool))) {
      return true;
    }
  }
  return false;
}

const std::string& WiringDrift::Content(const std::string& path) {
  const auto [known, is_unread] = contents_.try_emplace(path);
  if (is_unread) known->second = ReadFileIfExists(PathInside(root_, path)).value_or("");
  return known->second;
}

const Json& WiringDrift::Definitions(const std::string& table) {
  const auto [known, is_unread] = definitions_.try_emplace(table);
  if (is_unread) known->second = DefinitionsInTable(Content(table));
  return known->second;
}

bool WiringDrift::IsInTable(const Json& tool, const std::string& table) {
  // A tool that a person has renamed is there under its old id, which TableDiffers reports.
  if (Member(tool, "exposedAs") != HashOfDefinition(tool)) return !Content(table).empty();
  const Json& definitions = Definitions(table);
  return definitions.is_null() ? Contains(Content(table), IdOf(tool))
                               : definitions.contains(IdOf(tool));
}

}  // namespace toolsweep
