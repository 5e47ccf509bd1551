#include "shards/finish.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include "shards/succession.h"
#include "shards/tool_names.h"

namespace toolsweep {
namespace {

using AppOfTool = std::function<std::string(const Json& tool)>;

void DropVanishedTools(Manifest& manifest) {
  auto& tools = manifest.tools().get_ref<Json::array_t&>();
  std::erase_if(tools, [](const Json& tool) {
    const bool undecided = StatusOf(tool) == Status::kDiscovered || IsGated(tool);
    return IsTrue(tool, "vanished") && undecided && !IsWired(tool);
  });
}

/// Sorts the entries that `ours` accepts among the places that they hold.
template <typename Filter, typename MakeKey>
void SortOwnEntries(Json& entries, Filter ours, MakeKey make_key) {
  std::vector<std::size_t> places;
  std::multimap<decltype(make_key(entries)), Json> sorted;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (!ours(entries[i])) continue;
    places.push_back(i);
    auto key = make_key(entries[i]);
    sorted.emplace(std::move(key), std::move(entries[i]));
  }
  auto place = places.begin();
  for (auto& entry : sorted) entries[*place++] = std::move(entry.second);
}

auto PlaceInCode(const Json& tool) {
  const std::string file = OwnFile(tool);
  const std::string source = file.empty() ? "" : StringsAt(tool, "source").front();
  const int line = LineOfSource(source);
  return std::tuple(StringAt(tool, "area"), file, line, StringAt(tool, "identity"));
}

/// The tools that have not been named yet. Those likeliest to be exposed get the best names.
std::vector<Json*> NewToolsByClaim(Manifest& manifest, const AppOfTool& app_of) {
  const std::string main_app = IdOf(manifest.document()["app"]);
  std::multimap<std::array<bool, 4>, Json*> by_claim;
  for (Json& tool : manifest.tools()) {
    if (!tool.contains("candidateIds")) continue;
    by_claim.emplace(std::array{IsAnalysed(tool), app_of(tool) != main_app, IsGated(tool),
                                Member(tool, "drive").is_null()},
                     &tool);
  }
  std::vector<Json*> tools;
  tools.reserve(by_claim.size());
  for (const auto& claim : by_claim) tools.push_back(claim.second);
  return tools;
}

void NameAndBudget(Manifest& manifest) {
  std::map<std::string, std::string> apps;
  for (const Json& area : manifest.areas()) apps[IdOf(area)] = IdOf(manifest.AppOfArea(area));
  const AppOfTool app_of = [&](const Json& tool) { return apps[StringAt(tool, "area")]; };
  std::map<std::pair<std::string, std::string>, int> first_wave;
  auto exceeds_budget = [&](const Json& tool) {
    if (Member(tool, "priority") != 1 || StatusOf(tool) == Status::kRejected) return false;
    return ++first_wave[{app_of(tool), StringAt(tool, "route")}] > kFirstWaveToolsPerRoute;
  };

  ToolNames names;
  for (const Json& tool : manifest.tools()) {
    if (tool.contains("candidateIds")) continue;
    names.Reserve(IdOf(tool), app_of(tool));
    exceeds_budget(tool);
  }
  for (Json* tool : NewToolsByClaim(manifest, app_of)) {
    (*tool)["id"] = names.Claim(*tool, app_of(*tool));
    tool->erase("candidateIds");
    if (exceeds_budget(*tool) && IsAnalysed(*tool)) (*tool)["priority"] = 2;
  }
}

}  // namespace

void ReportVanishedTools(Manifest& manifest) {
  std::vector<std::string> blockers;
  for (const Json& tool : manifest.tools()) {
    if (!IsTrue(tool, "vanished") || !IsAccepted(tool) || StatusOf(tool) == Status::kSkipped)
      continue;
    blockers.push_back(
        fmt::format("The action of {} is no longer in {} as it was approved. `toolsweep run` "
                    "withdraws the tool.",
                    IdOf(tool), OwnFile(tool)));
  }
  manifest.SetBlockers("vanished", blockers);
}

void FinishInventory(Manifest& manifest) {
  AdoptSuccessors(manifest);
  DropVanishedTools(manifest);
  SortOwnEntries(manifest.tools(), IsAnalysed, PlaceInCode);
  if (Member(manifest.document(), "routeCoverage").is_array()) {
    SortOwnEntries(
        manifest.document()["routeCoverage"],
        [](const Json& entry) { return entry.contains("withoutTool"); },
        [](const Json& entry) { return StringAt(entry, "area"); });
  }
  NameAndBudget(manifest);
  ReportVanishedTools(manifest);
}

}  // namespace toolsweep
