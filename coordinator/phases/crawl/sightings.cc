#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "coordinator/phases/crawl/findings.h"
#include "coordinator/phases/crawl/recipes.h"
#include "coordinator/phases/crawl/recognition.h"
#include "shards/roles.h"
#include "shards/tool.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// What one role's crawl says about one tool.
struct Sighting {
  const Json* page = nullptr;  ///< The best of the pages that were shown.
  int depth = 0;
  bool was_refused = false;
};

int DepthOnPage(const Json& tool, const Json& page) {
  std::set<int> depths = {0};
  for (const Json& entry : Member(page, "available"))
    depths.insert(IdOf(entry) == IdOf(tool) ? 1 : 0);
  for (const Json& control : Member(page, "controls")) depths.insert(DepthOfControl(tool, control));
  // A "Submit" that another opener led to is not this tool's.
  const std::vector<std::string> captions = StringsAt(tool, "captions");
  const bool has_named_opener = FullDepth(tool) > 1 && !captions.empty() && !captions[0].empty();
  const auto& controls = Member(page, "controls");
  const auto is_opener = [&](const Json& control) { return IsFirstOpener(tool, control); };
  if (has_named_opener && !depths.contains(1) &&
      std::none_of(controls.begin(), controls.end(), is_opener))
    return 0;
  return *depths.rbegin();
}

Sighting SightingOn(const Json& tool, const Json& crawl,
                    const std::function<bool(const std::string&)>& is_wanted) {
  Sighting sighting;
  for (const Json& page : Member(crawl, "pages")) {
    if (!is_wanted(StringAt(page, "route"))) continue;
    sighting.was_refused |= StringAt(page, "outcome") == "refused";
    // A place with a secret in it has been masked, and leads nowhere.
    const std::string place = StringAt(page, "place");
    if (StringAt(page, "outcome") != "shown" || place.find_first_of("[$") != std::string::npos)
      continue;
    const int depth = DepthOnPage(tool, page);
    if (sighting.page != nullptr && depth <= sighting.depth) continue;
    sighting.page = &page;
    sighting.depth = depth;
  }
  return sighting;
}

using Sightings = std::map<std::string, Sighting>;

int DeepestOf(const Sightings& sightings) {
  int deepest = 0;
  for (const auto& entry : sightings) deepest = std::max(deepest, entry.second.depth);
  return deepest;
}

/// On its own routes. Failing that anywhere, if its words are those of no other tool.
Sightings SightingsOf(const Json& tool, const CrawlFindings& findings, bool is_unmistakable) {
  const std::vector<std::string> routes = RoutesOfTool(tool);
  Sightings own;
  Sightings anywhere;
  for (const auto& [role, crawl] : findings.by_role) {
    own[role] = SightingOn(tool, crawl, [&](const std::string& route) {
      return std::ranges::count(routes, route) > 0;
    });
  }
  if (DeepestOf(own) > 0 || !is_unmistakable) return own;
  for (const auto& [role, crawl] : findings.by_role)
    anywhere[role] = SightingOn(tool, crawl, [](const std::string&) { return true; });
  return DeepestOf(anywhere) == FullDepth(tool) ? anywhere : own;
}

Json SeenFrom(const Sightings& sightings) {
  const int deepest = DeepestOf(sightings);
  Json seen = {{"by", Json::array()}, {"notBy", Json::array()}, {"pages", Json::array()}};
  for (const auto& [name, sighting] : sightings) {
    const Json role = TextOrNull(name);
    const bool is_shown = sighting.page != nullptr;
    // A control that nobody was seen to have may just be one that words cannot tell.
    if (is_shown ? sighting.depth == 0 && deepest > 0 : sighting.was_refused) {
      seen["notBy"].push_back(role);
    } else if (is_shown) {
      // With the opener and not what it leads to, a role is in neither list.
      if (deepest > 0 && sighting.depth == deepest) seen["by"].push_back(role);
      seen["pages"].push_back({{"role", role}, {"place", Member(*sighting.page, "place")}});
      const std::string from = StringAt(*sighting.page, "from");
      if (!from.empty() && Contains(StringAt(*sighting.page, "route"), ":"))
        seen.emplace("linkedFrom", Json(from));
    }
  }
  return seen;
}

bool Lists(const Json& list, const Json& item) {
  return std::find(list.begin(), list.end(), item) != list.end();
}

/// Never wider than what analysis proposed. `is_complete`: each role either has it or surely not.
Json NarrowedAuth(const Json& proposed, const Json& seen, bool is_complete) {
  if ((proposed != "none" && proposed != "session") || !Lists(seen["notBy"], nullptr))
    return proposed;
  if (seen["pages"].empty()) return seen.contains("recipe") ? "session" : proposed;
  if (!is_complete || seen["notBy"].size() == 1) return "session";
  Json roles = Json::array();
  for (const Json& role : seen["by"]) roles.push_back("role:" + role.get<std::string>());
  return roles;
}

/// The code's guard and the page disagree, which is for a person to settle.
void NoteUnexpectedRoles(Json& tool, const Json& seen) {
  std::set<std::string> listed;
  for (const std::string& word : AuthOf(tool)) listed.insert(AsciiLower(word));
  if (listed.contains("none") || listed.contains("session")) return;
  for (const Json& role : seen["by"]) {
    if (role.is_string() && !listed.contains("role:" + AsciiLower(role.get<std::string>()))) {
      AddNote(tool, fmt::format("The crawl also saw it as {}, which `auth` does not list.",
                                role.get<std::string>()));
    }
  }
}

void SettleAuth(Json& tool, Json& seen, bool is_complete) {
  const bool is_crawled = IsAuthFromCrawl(tool);
  if (is_crawled) seen["narrowed"] = tool["seen"]["narrowed"];
  if (StatusOf(tool) != Status::kDiscovered || !IsAnalysed(tool)) return;
  if (is_crawled || Member(Member(tool, "analysed"), "auth") == Fingerprint(tool, "auth")) {
    const Json proposed = is_crawled ? Member(seen["narrowed"], "from") : Member(tool, "auth");
    tool["auth"] = NarrowedAuth(proposed, seen, is_complete);
    seen.erase("narrowed");
    if (tool["auth"] != proposed) seen["narrowed"] = {{"from", proposed}, {"to", tool["auth"]}};
  }
  NoteUnexpectedRoles(tool, seen);
}

}  // namespace

void RecordSightings(const CrawlFindings& findings, const std::vector<Json*>& tools) {
  const auto words_of = [](const Json& tool) {
    return CompactJson(Member(tool, "captions")) +
           CompactJson(Member(Member(tool, "drive"), "fields"));
  };
  std::map<std::string, int> uses_of_words;
  for (const Json* tool : tools) ++uses_of_words[words_of(*tool)];

  std::vector<Json> seen;
  std::set<std::string> hidden_from_visitors;
  std::set<std::pair<std::string, Json>> has_rows;
  for (const Json* tool : tools) {
    const bool is_unmistakable = uses_of_words[words_of(*tool)] == 1 && !IsRowTool(*tool);
    seen.push_back(SeenFrom(SightingsOf(*tool, findings, is_unmistakable)));
    if (Lists(seen.back()["notBy"], nullptr)) hidden_from_visitors.insert(IdOf(*tool));
    if (!IsRowTool(*tool)) continue;
    for (const Json& role : seen.back()["by"]) has_rows.emplace(StringAt(*tool, "route"), role);
  }

  for (std::size_t i = 0; i < tools.size(); ++i) {
    Json& tool = *tools[i];
    const std::string route = StringAt(tool, "route");
    const Json& lacking = seen[i]["notBy"];
    // An empty list hides a row's tool from anybody.
    const bool had_rows =
        !IsRowTool(tool) || std::all_of(lacking.begin(), lacking.end(), [&](const Json& role) {
          return role.is_null() || has_rows.contains({route, role});
        });
    const bool is_complete =
        had_rows && seen[i]["by"].size() + lacking.size() == findings.by_role.size();
    const bool is_list_empty =
        std::ranges::none_of(has_rows, [&](const auto& entry) { return entry.first == route; });
    Json recipe = seen[i]["pages"].empty() ? RecipeForRoute(route, tools)
                  : is_list_empty          ? RecipeForRow(tool, tools)
                                           : Json();
    // A visitor cannot come to the page of a record that a visitor cannot make.
    if (!recipe.is_null() && seen[i]["pages"].empty() && !Lists(lacking, nullptr) &&
        hidden_from_visitors.contains(StringAt(recipe.front(), "run"))) {
      seen[i]["notBy"].push_back(nullptr);
    }
    if (!recipe.is_null()) seen[i]["recipe"] = std::move(recipe);
    SettleAuth(tool, seen[i], is_complete);
    tool["seen"] = std::move(seen[i]);
  }
}

}  // namespace toolsweep
