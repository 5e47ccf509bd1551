#include "shards/finish.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_set>

#include "support/hash.h"
#include "support/text.h"

namespace toolsweep {
namespace {

void DropVanishedTools(Manifest& manifest) {
  auto& tools = manifest.tools().get_ref<Json::array_t&>();
  std::erase_if(tools, [](const Json& tool) {
    const bool undecided = StatusOf(tool) == Status::kDiscovered || IsGated(tool);
    return IsTrue(tool, "vanished") && undecided && !IsWired(tool);
  });
  std::vector<std::string> blockers;
  for (const Json& tool : tools) {
    if (!IsTrue(tool, "vanished") || !IsAccepted(tool)) continue;
    blockers.push_back(
        fmt::format("The action of {0} is no longer in {1}. Run `toolsweep reject {0}`.",
                    IdOf(tool), OwnFile(tool)));
  }
  manifest.SetBlockers("vanished", blockers);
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
  const long line = std::strtol(source.c_str() + source.rfind(':') + 1, nullptr, 10);
  return std::tuple(StringAt(tool, "area"), file, line, StringAt(tool, "identity"));
}

/// `id` with a suffix, cut back by whole words until it fits.
std::string WithSuffix(std::string id, const std::string& suffix) {
  while (id.size() + 1 + suffix.size() > kMaxToolIdLength && Contains(id, "_")) {
    id.resize(id.rfind('_'));
  }
  return id.substr(0, kMaxToolIdLength - 1 - suffix.size()) + "_" + suffix;
}

std::string FirstFreeId(const Json& tool, const std::unordered_set<std::string>& taken) {
  std::vector<std::string> candidates = StringsAt(tool, "candidateIds");
  const std::string id = IdOf(tool);
  const std::string area = StringAt(tool, "area");
  const std::vector<std::string_view> area_words = Split(area, '-');
  for (auto word = area_words.rbegin(); word != area_words.rend(); ++word) {
    if (!Contains(id, *word) && id.size() + 1 + word->size() <= kMaxToolIdLength) {
      candidates.push_back(fmt::format("{}_{}", id, *word));
    }
  }
  for (const std::string& candidate : candidates) {
    if (!taken.contains(candidate)) return candidate;
  }
  // A hash, unlike a counter, does not pass to another tool when one is added.
  for (std::string hash = HashHex(StringAt(tool, "identity", area));; hash = HashHex(hash)) {
    std::string candidate = WithSuffix(id, hash.substr(0, 4));
    if (!taken.contains(candidate)) return candidate;
  }
}

/// The tools that have not been named yet. Those likeliest to be exposed get the best names.
std::vector<Json*> NewToolsByClaim(Manifest& manifest) {
  std::vector<Json*> tools;
  for (Json& tool : manifest.tools()) {
    if (tool.contains("candidateIds")) tools.push_back(&tool);
  }
  auto claim = [&](const Json* tool) {
    return std::tuple(IsAnalysed(*tool), IsGated(*tool), Member(*tool, "drive").is_null());
  };
  std::stable_sort(tools.begin(), tools.end(),
                   [&](const Json* a, const Json* b) { return claim(a) < claim(b); });
  return tools;
}

void NameAndBudget(Manifest& manifest) {
  std::map<std::string, std::string> app_of_area;
  for (const Json& area : manifest.areas()) app_of_area[IdOf(area)] = StringAt(area, "app");
  std::map<std::pair<std::string, std::string>, int> first_wave;
  auto exceeds_budget = [&](const Json& tool) {
    if (Member(tool, "priority") != 1 || StatusOf(tool) == Status::kRejected) return false;
    return ++first_wave[{app_of_area[StringAt(tool, "area")], StringAt(tool, "route")}] >
           kFirstWaveToolsPerRoute;
  };

  std::unordered_set<std::string> taken;
  for (const Json& tool : manifest.tools()) {
    if (tool.contains("candidateIds")) continue;
    taken.insert(IdOf(tool));
    exceeds_budget(tool);
  }
  for (Json* tool : NewToolsByClaim(manifest)) {
    (*tool)["id"] = *taken.insert(FirstFreeId(*tool, taken)).first;
    tool->erase("candidateIds");
    if (exceeds_budget(*tool) && IsAnalysed(*tool)) (*tool)["priority"] = 2;
  }
}

}  // namespace

void FinishInventory(Manifest& manifest) {
  DropVanishedTools(manifest);
  SortOwnEntries(manifest.tools(), IsAnalysed, PlaceInCode);
  if (Member(manifest.document(), "routeCoverage").is_array()) {
    SortOwnEntries(
        manifest.document()["routeCoverage"],
        [](const Json& entry) { return entry.contains("withoutTool"); },
        [](const Json& entry) { return StringAt(entry, "area"); });
  }
  NameAndBudget(manifest);
}

}  // namespace toolsweep
