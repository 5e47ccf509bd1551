#include "shards/finish.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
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

/// Equal for tools that do the same on the same page; empty if that cannot be told.
std::string OverlapKey(const Json& tool, const std::string& app) {
  const Json& effects = Member(tool, "effects");
  const bool sends = !effects.empty() && StringAt(effects.front(), "kind") == "request";
  const bool reads = Member(tool, "drive").contains("read");
  if (!IsAnalysed(tool) || (!sends && !reads) || !Member(tool, "route").is_string()) return {};
  std::string key = fmt::format("{} {} {} ", app, StringAt(tool, "route"), IdOf(tool));
  for (const std::string_view part : kContractKeys) key += Fingerprint(tool, part);
  return key + Fingerprint(tool, "auth");
}

/// Keeps the first wave of each route small. Reading comes first, then what takes input, and what
/// belongs to one page before what many pages show.
void BudgetFirstWave(Manifest& manifest, const std::vector<Json*>& fresh, const AppOfTool& app_of) {
  std::map<std::pair<std::string, std::string>, int> offered;
  const auto routes_of = [&](const Json& tool) {
    std::vector<int*> counts = {&offered[{app_of(tool), StringAt(tool, "route")}]};
    for (const std::string& route : StringsAt(tool, "otherRoutes"))
      counts.push_back(&offered[{app_of(tool), route}]);
    return counts;
  };
  const std::set<const Json*> is_fresh(fresh.begin(), fresh.end());
  std::multimap<std::array<bool, 4>, Json*> by_worth;
  for (Json& tool : manifest.tools()) {
    if (Member(tool, "priority") != 1 || StatusOf(tool) == Status::kRejected) continue;
    by_worth.emplace(
        std::array{is_fresh.contains(&tool) && IsAnalysed(tool), tool.contains("otherRoutes"),
                   !Member(tool, "drive").contains("read"),
                   Member(Member(tool, "inputSchema"), "properties").empty()},
        &tool);
  }
  for (const auto& [worth, tool] : by_worth) {
    const std::vector<int*> counts = routes_of(*tool);
    const auto is_full = [](const int* count) { return *count >= kFirstWaveToolsPerRoute; };
    if (worth.front() && std::any_of(counts.begin(), counts.end(), is_full)) {
      (*tool)["priority"] = 2;
    } else {
      for (int* count : counts) ++*count;
    }
  }
}

void NameAndBudget(Manifest& manifest) {
  const AppOfTool app_of = [&](const Json& tool) { return IdOf(manifest.AppOf(tool)); };

  ToolNames names;
  for (const Json& tool : manifest.tools()) {
    if (!tool.contains("candidateIds")) names.Reserve(IdOf(tool), app_of(tool));
  }
  const std::vector<Json*> fresh = NewToolsByClaim(manifest, app_of);
  std::map<std::string, int> wanted;
  for (const Json* tool : fresh) ++wanted[IdOf(*tool)];
  std::map<std::string, std::string> first_alike;
  for (Json* tool : fresh) {
    const std::string key = wanted[IdOf(*tool)] > 1 ? OverlapKey(*tool, app_of(*tool)) : "";
    (*tool)["id"] = names.Claim(*tool, app_of(*tool));
    tool->erase("candidateIds");
    // Tools of different files stay apart, since each file is refreshed by itself.
    const auto [first, is_new] = first_alike.try_emplace(key, IdOf(*tool));
    if (key.empty() || is_new) continue;
    (*tool)["priority"] = 3;
    AddNote(*tool, fmt::format("It overlaps with {} on the same route.", first->second));
  }
  BudgetFirstWave(manifest, fresh, app_of);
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
