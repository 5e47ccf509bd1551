#include "coordinator/phases/crawl/recipes.h"

#include <functional>

#include "coordinator/phases/crawl/recognition.h"
#include "coordinator/phases/gate.h"
#include "coordinator/phases/verify/write_safety.h"
#include "support/slug.h"
#include "support/text.h"

namespace toolsweep {
namespace {

bool CreatesRecord(const Json& tool) {
  return StringAt(Member(tool, "undo"), "kind") == "remove" && !IsGated(tool) &&
         Member(tool, "drive").is_object() && !IsRowTool(tool);
}

/// "categories" and "category" both give "categor".
std::string StemOfNoun(std::string_view noun) {
  std::string stem = Slug(noun);
  for (const std::string_view ending : {"ies", "es", "s", "y", "e"}) {
    if (stem.size() > ending.size() + 2 && stem.ends_with(ending))
      return stem.substr(0, stem.size() - ending.size());
  }
  return stem;
}

/// Whether the tool's name, or the address that it posts to, ends in this noun.
bool IsAboutNoun(const Json& tool, std::string_view noun) {
  std::vector<std::string> names = {IdOf(tool)};
  for (const Json& effect : Member(tool, "effects")) {
    if (StringAt(effect, "method") == "POST") names.push_back(StringAt(effect, "path"));
  }
  const std::string stem = StemOfNoun(noun);
  return !stem.empty() && std::ranges::any_of(names, [&](const std::string& name) {
    return StemOfNoun(name).ends_with(stem);
  });
}

std::set<std::string> NounsOfRoute(const std::string& route) {
  static const std::set<std::string> verbs = {"edit", "new", "add", "creat", "view", "updat"};
  std::set<std::string> nouns;
  for (const std::string_view segment : Split(route, '/')) {
    const std::string words = Contains(segment, ":") ? "" : Slug(segment);
    for (const std::string_view word : Split(words, '-')) {
      if (std::string stem = StemOfNoun(word); !verbs.contains(stem)) nouns.insert(std::move(stem));
    }
  }
  return nouns;
}

const Json* BestCreator(const std::vector<Json*>& tools,
                        const std::function<int(const Json&)>& score) {
  const Json* best = nullptr;
  int best_score = 0;
  for (const Json* tool : tools) {
    if (const int points = CreatesRecord(*tool) ? score(*tool) : 0; points > best_score) {
      best = tool;
      best_score = points;
    }
  }
  return best;
}

}  // namespace

Json RecipeForRoute(const std::string& route, const std::vector<Json*>& tools) {
  const std::size_t parameter = route.rfind("/:");
  if (parameter == std::string::npos) return nullptr;
  const std::string parent = route.substr(0, parameter);
  const std::string_view noun = std::string_view(parent).substr(parent.rfind('/') + 1);
  const Json* creator = BestCreator(tools, [&](const Json& tool) {
    const std::string own = StringAt(tool, "route", "/");
    // It cannot be on the page that it is to bring about.
    if (own.starts_with(parent + "/:")) return 0;
    return (IsAboutNoun(tool, noun) ? 2 : 0) + (own == parent || own == parent + "/new" ? 1 : 0);
  });
  if (creator == nullptr) return nullptr;
  return Json::array({Json{{"run", IdOf(*creator)}}, Json{{"follow", route}}});
}

Json RecipeForRow(const Json& tool, const std::vector<Json*>& tools) {
  if (!IsRowTool(tool)) return nullptr;
  const std::string id = IdOf(tool);
  const Json* creator = BestCreator(tools, [&](const Json& other) {
    return (IsAboutNoun(other, std::string_view(id).substr(id.rfind('_') + 1)) ? 2 : 0) +
           (Member(other, "route") == Member(tool, "route") ? 1 : 0);
  });
  return creator == nullptr ? Json() : Json::array({Json{{"run", IdOf(*creator)}}});
}

PageHints::PageHints(Manifest& manifest) : manifest_(manifest) {
  for (Json& tool : manifest.tools()) {
    tools_[IdOf(tool)] = &tool;
    routes_[&manifest.AppOf(tool)].insert(StringAt(tool, "route", "/"));
  }
  for (const Json& area : Member(manifest.document(), "routeCoverage")) {
    for (const Json& control : Member(area, "withoutTool"))
      routes_[&manifest.AppOf(area)].insert(StringAt(control, "route", "/"));
  }
}

std::vector<std::string> PageHints::LinkingRoutes(const Json& tool) const {
  constexpr std::size_t kMostLinkingRoutes = 4;
  const std::string own = StringAt(tool, "route");
  std::vector<std::string> linking;
  if (!Contains(own, ":")) return linking;
  const std::string crawled = StringAt(Member(tool, "seen"), "linkedFrom");
  if (!crawled.empty()) linking.push_back(crawled);
  const std::set<std::string> nouns = NounsOfRoute(own);
  const std::string below = own.substr(0, own.find(':') + 1);
  for (const std::string& route : routes_.at(&manifest_.AppOf(tool))) {
    if (linking.size() == kMostLinkingRoutes) break;
    if (route == crawled || route.starts_with(below) || own.starts_with(route + "/")) continue;
    const auto is_shared = [&](const std::string& noun) { return nouns.contains(noun); };
    if (std::ranges::any_of(NounsOfRoute(route), is_shared)) linking.push_back(route);
  }
  return linking;
}

Json* PageHints::CreatorFor(const Json& tool) const {
  const Json& recipe = Member(Member(tool, "seen"), "recipe");
  if (!recipe.is_array() || recipe.empty()) return nullptr;
  const auto found = tools_.find(StringAt(recipe.front(), "run"));
  if (found == tools_.end() || found->second == &tool) return nullptr;
  const Json& creator = *found->second;
  const bool works =
      StatusOf(creator) == Status::kIntegrated || StatusOf(creator) == Status::kVerified;
  const bool may_run =
      !MissingApproval(creator) && !WritesToProduction(manifest_, creator) && !IsWriting(creator);
  return works && may_run ? found->second : nullptr;
}

}  // namespace toolsweep
