#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "coordinator/phases/crawl/findings.h"
#include "coordinator/phases/crawl/recipes.h"
#include "coordinator/phases/crawl/recognition.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxListed = 50;

/// Finds the controls of a page for which the inventory has neither a tool nor a reason.
class Accounts {
 public:
  Accounts(const std::vector<Json*>& tools, const std::vector<const Json*>& passed_over)
      : tools_(tools) {
    for (const Json* list : passed_over) {
      for (const Json& entry : *list) {
        const std::string element = StringAt(entry, "element");
        const std::size_t quote = element.find('"');
        if (quote != std::string::npos)
          captions_.insert(FoldCaption(element.substr(quote + 1, element.size() - quote - 2)));
      }
    }
  }

  /// What to call the control if it was missed, else empty.
  const std::string& IfMissed(const Json& control) {
    // Menus and headers repeat on every page, for every role.
    const auto [known, is_new] = verdicts_.try_emplace(CompactJson(control));
    if (is_new && !IsAccountedFor(control)) known->second = NameOfControl(control);
    return known->second;
  }

 private:
  bool IsAccountedFor(const Json& control) const {
    if (StringAt(control, "kind") == "link" || IsTrue(control, "opens") ||
        IsTrue(control, "inForm"))
      return true;
    return std::ranges::any_of(StringsAt(control, "names"),
                               [&](const std::string& name) { return captions_.contains(name); }) ||
           std::ranges::any_of(tools_, [&](const Json* tool) {
             return DepthOfControl(*tool, control) > 0 || StartsWithCaption(*tool, control);
           });
  }

  static std::string NameOfControl(const Json& control) {
    std::vector<std::string> names = StringsAt(control, "names");
    for (const Json& field : Member(control, "fields"))
      names.insert(names.end(), field.begin(), field.end());
    if (names.empty()) return {};
    return fmt::format("{} \"{}\"", StringAt(control, "kind"), OneLine(names.front()));
  }

  const std::vector<Json*>& tools_;
  std::set<std::string> captions_;
  std::map<std::string, std::string> verdicts_;
};

struct RouteRecord {
  Json pages = Json::array();
  bool is_shown = false;
  bool is_avoided = false;
  std::map<std::string, std::set<Json>> missed;
};

void AddPage(const Json& page, const Json& role, Accounts& accounts, RouteRecord& record) {
  record.pages.push_back(
      {{"role", role}, {"place", Member(page, "place")}, {"outcome", Member(page, "outcome")}});
  record.is_shown |= StringAt(page, "outcome") == "shown";
  for (const Json& control : Member(page, "controls")) {
    if (const std::string& name = accounts.IfMissed(control); !name.empty())
      record.missed[name].insert(role);
  }
}

Json EntryOfRoute(const std::string& route, const RouteRecord& record,
                  const std::vector<Json*>& tools) {
  Json entry = {{"route", route}, {"pages", record.pages}};
  if (record.is_avoided && record.pages.empty()) {
    entry["reason"] = "loading it may sign out or change something";
  } else if (Json recipe = record.is_shown ? Json() : RecipeForRoute(route, tools);
             !recipe.is_null()) {
    entry["recipe"] = std::move(recipe);
  } else if (record.pages.empty()) {
    entry["reason"] = "no link leads to it; add test data, or name a page in app.routeParams";
  }
  for (const auto& [element, roles] : record.missed) {
    if (entry["missed"].size() == kMaxListed) break;
    entry["missed"].push_back({{"element", element}, {"roles", roles}});
  }
  return entry;
}

std::vector<std::string> FirstOf(const std::set<std::string>& texts) {
  return {texts.begin(),
          std::next(texts.begin(), std::min(std::ssize(texts), std::ptrdiff_t{kMaxListed}))};
}

}  // namespace

Json DescribeCrawledRoutes(const CrawlFindings& findings, const std::string& app,
                           const std::vector<Json*>& tools,
                           const std::vector<const Json*>& accounted) {
  Accounts accounts(tools, accounted);
  std::map<std::string, RouteRecord> records;
  std::set<std::string> undeclared;
  std::set<std::string> stopped;
  for (const auto& [role, crawl] : findings.by_role) {
    for (const Json& page : Member(crawl, "pages"))
      AddPage(page, TextOrNull(role), accounts, records[StringAt(page, "route")]);
    for (const Json& route : Member(crawl, "avoided"))
      records[StringAt(route, "route")].is_avoided = true;
    for (const Json& link : Member(crawl, "undeclared")) undeclared.insert(StringAt(link, "place"));
    for (const std::string& write : StringsAt(crawl, "stopped")) stopped.insert(write);
  }

  Json entries = Json::array({Json{{"crawled", app},
                                   {"undeclaredLinks", FirstOf(undeclared)},
                                   {"stoppedWrites", FirstOf(stopped)}}});
  for (const std::string& route : findings.routes)
    entries.emplace_back(Json{{"crawled", app}}).update(EntryOfRoute(route, records[route], tools));
  return entries;
}

}  // namespace toolsweep
