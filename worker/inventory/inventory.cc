#include "worker/inventory/inventory.h"

#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

#include "shards/manifest.h"
#include "support/hash.h"
#include "support/paths.h"
#include "support/text.h"
#include "support/working_on.h"
#include "worker/inventory/action.h"
#include "worker/inventory/tools/page_mention.h"
#include "worker/inventory/tools/tool_entry.h"
#include "worker/inventory/twins.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxCoverageLabel = 60;

std::string TokensOfIdentity(const Action& action) {
  const Binding& binding = action.binding;
  std::string tokens =
      fmt::format("{} {} {} {} ", binding.node.file().path(), NameOf(ComponentAround(binding.node)),
                  binding.node.text(), binding.event);
  for (const Operand& handler : binding.handlers) AppendTokens(handler.node, tokens);
  // Without a handler, what the form sends tells it from its neighbours.
  if (binding.handlers.empty()) tokens += action.trace.Main()->path + action.label;
  return tokens;
}

std::string TokensOfIdentity(const Display& display) {
  std::string tokens = fmt::format("{} {} shows ", display.data.file().path(),
                                   NameOf(ComponentAround(display.data)));
  AppendTokens(display.data, tokens);
  return tokens;
}

Json BestRoute(const Json& routes) {
  return routes.is_array() && !routes.empty() ? routes.front() : Json();
}

/// A shared component need not be shown by the nearest page that imports it. These are the next
/// pages to try that are open to the same people.
Json OtherRoutes(const Json& routes) {
  constexpr std::size_t kMaxOtherRoutes = 3;
  Json paths = Json::array();
  for (std::size_t at = 1;
       routes.is_array() && at < routes.size() && paths.size() < kMaxOtherRoutes; ++at) {
    if (Member(routes[at], "auth") == Member(routes[0], "auth"))
      paths.push_back(Member(routes[at], "path"));
  }
  return paths;
}

Json CoverageEntry(const PassedOver& passed, const Json& route) {
  const std::string_view what = passed.node.Is(Syntax::kElement)           ? passed.node.text()
                                : passed.node.parent().Is(Syntax::kObject) ? "menu item"
                                                                           : "created element";
  return {{"source", passed.node.Place()},
          {"element", passed.label.empty() ? std::string(what)
                                           : fmt::format("{} \"{}\"", what,
                                                         Shorten(passed.label, kMaxCoverageLabel))},
          {"route", Member(route, "path")},
          {"reason", passed.reason}};
}

std::vector<Discovery> DiscoveriesOf(Context& context, const FileActions& found, const Json& app,
                                     const Json& file, std::string_view area) {
  const std::string path = StringAt(file, "path");
  const Json& routes = Member(file, "routes");
  const Json route = BestRoute(routes);

  const Json other_routes = OtherRoutes(routes);

  std::vector<Discovery> discoveries;
  std::map<std::string, int> repeats;
  const auto identify = [&](const std::string& fingerprint) {
    return HashHex(fmt::format("{}{}", fingerprint, repeats[fingerprint]++));
  };
  for (const Action& action : found.actions) {
    Discovery& discovery = discoveries.emplace_back();
    discovery.tool = ToolEntry(context, action, {identify(TokensOfIdentity(action)), area, route},
                               discovery.markers);
  }
  MergeTwins(found.actions, discoveries);
  std::set<std::string> read;
  for (const Display& display : FindDisplays(context, context.project().Load(path))) {
    Discovery reader;
    reader.tool = ReaderEntry(context, display, {identify(TokensOfIdentity(display)), area, route},
                              reader.markers);
    if (!reader.tool.is_null() && read.insert(IdOf(reader.tool)).second)
      discoveries.push_back(std::move(reader));
  }
  for (Discovery& discovery : discoveries) {
    discovery.tool["description"] = StringAt(discovery.tool, "description") + MentionOfPage(routes);
    if (!other_routes.empty()) discovery.tool["otherRoutes"] = other_routes;
    // Each app that renders a package's component has a tool of its own, on the same markers.
    if (!IsWithin(path, context.app_root()))
      discovery.tool["identity"] = HashHex(AppName(app) + StringAt(discovery.tool, "identity"));
  }
  return discoveries;
}

}  // namespace

Json InventoryFile(Project& project, const Json& app, const Json& file, std::string_view area) {
  const std::string path = StringAt(file, "path");
  const WorkingOn working(path);
  Context context(project, RootOf(app));
  const FileActions found = FindActions(context, project.Load(path));
  return InventoryOfActions(context, found, app, file, area);
}

Json InventoryOfActions(Context& context, const FileActions& found, const Json& app,
                        const Json& file, std::string_view area) {
  Json part = {{"tools", Json::array()}, {"coverage", Json::array()}, {"problems", Json::array()}};
  for (Discovery& discovery : DiscoveriesOf(context, found, app, file, area))
    part["tools"].push_back(std::move(discovery.tool));
  const Json route = BestRoute(Member(file, "routes"));
  for (const PassedOver& passed : found.passed_over)
    part["coverage"].push_back(CoverageEntry(passed, route));
  const SourceFile& source = context.project().Load(StringAt(file, "path"));
  if (!source.problem().empty())
    part["problems"].push_back({{"path", source.path()}, {"reason", source.problem()}});
  return part;
}

std::vector<Discovery> DiscoverIn(Project& project, const Json& app, const Json& file) {
  Context context(project, RootOf(app));
  const FileActions found = FindActions(context, project.Load(StringAt(file, "path")));
  return DiscoveriesOf(context, found, app, file, "");
}

}  // namespace toolsweep
