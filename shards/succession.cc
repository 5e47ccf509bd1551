#include "shards/succession.h"

#include <map>
#include <set>

#include "shards/merge.h"

namespace toolsweep {
namespace {

/// What has to be equal besides the name that analysis proposed, for two entries to be one action.
struct Likeness {
  bool file;
  bool contract;
};

std::string LikenessKey(const Json& tool, const Likeness& likeness) {
  const Json& analysed = Member(tool, "analysed");
  Json key = {likeness.file ? OwnFile(tool) : "", Member(analysed, "id")};
  for (const std::string_view name : kContractKeys) {
    if (likeness.contract) key.push_back(Member(analysed, name));
  }
  return CompactJson(key);
}

}  // namespace

void AdoptSuccessors(Manifest& manifest) {
  struct Candidates {
    std::vector<Json*> vanished;
    std::vector<Json*> arrived;
  };

  const Json& tools = manifest.tools();
  const auto has_vanished = [](const Json& tool) { return IsTrue(tool, "vanished"); };
  if (std::none_of(tools.begin(), tools.end(), has_vanished)) return;

  for (const Likeness& likeness :
       {Likeness{true, true}, Likeness{true, false}, Likeness{false, true}}) {
    std::map<std::pair<std::string, std::string>, Candidates> groups;
    for (Json& tool : manifest.tools()) {
      if (!IsAnalysed(tool) || (!has_vanished(tool) && !tool.contains("candidateIds"))) continue;
      Candidates& group = groups[{IdOf(manifest.AppOf(tool)), LikenessKey(tool, likeness)}];
      (has_vanished(tool) ? group.vanished : group.arrived).push_back(&tool);
    }
    for (const auto& group : groups) {
      if (group.second.vanished.size() != 1 || group.second.arrived.size() != 1) continue;
      Json& known = *group.second.vanished.front();
      Json& successor = *group.second.arrived.front();
      known["identity"] = successor["identity"];
      RefreshTool(known, successor);
      successor = nullptr;
    }
  }
  std::erase(manifest.tools().get_ref<Json::array_t&>(), Json());
}

}  // namespace toolsweep
