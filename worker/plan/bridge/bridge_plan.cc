#include "worker/plan/bridge/bridge_plan.h"

#include <re2/re2.h>

#include <algorithm>

#include "shards/bridged.h"
#include "shards/manifest.h"
#include "support/error.h"
#include "support/text.h"
#include "worker/plan/bridge/landmarks.h"
#include "worker/plan/rediscovery.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

/// Only a marker can tell the control from the others.
class NeedsMarker : public Error {
 public:
  using Error::Error;
};

/// The element that the marker would go on, if it is one of its own.
Node ElementOfSite(Project& project, const MarkerSite& site) {
  std::vector<Node> found;
  for (Node node : project.Load(site.path).root().subtree()) {
    if (node.Is(Syntax::kElement) && !node.text().empty() && node.first().end() == site.offset &&
        !note::Has(node, note::kFromMarker) && !note::Has(node, note::kGuest)) {
      found.push_back(node);
    }
  }
  return found.size() == 1 ? found.front() : Node();
}

/// Rewrites one tool's drive.
class DriveRewriter {
 public:
  DriveRewriter(Project& project, Landmarks& landmarks, std::vector<MarkerSite> sites,
                bool is_kept_to_page)
      : project_(project),
        landmarks_(landmarks),
        sites_(std::move(sites)),
        is_kept_to_page_(is_kept_to_page) {}

  void Rewrite(Json& drive) {
    for (const char* key : {"control", "read", "submit"}) {
      if (drive.contains(key)) RewriteSelector(drive[key]);
    }
    if (drive.contains("open")) {
      for (Json& opener : drive["open"]) RewriteSelector(opener);
    }
    if (!drive.contains("fields")) return;
    for (Json& field : drive["fields"]) {
      if (field.contains("selector")) RewriteSelector(field["selector"]);
    }
  }

 private:
  void RewriteSelector(Json& selector) {
    static const RE2 kMarker(R"(((?:--)?data-mcp-[\w-]+))");
    if (!selector.is_string()) return;
    const std::string before = selector;
    re2::StringPiece rest(before);
    for (std::string marker; RE2::FindAndConsume(&rest, kMarker, &marker);) {
      selector =
          ReplaceAll(selector.get<std::string>(), fmt::format("[{}]", marker), StandInFor(marker));
    }
  }

  std::string StandInFor(const std::string& marker) {
    std::vector<MarkerSite> sites;
    std::ranges::copy_if(sites_, std::back_inserter(sites),
                         [&](const MarkerSite& site) { return site.attribute == marker; });
    if (sites.empty()) throw NeedsMarker("its `drive` names {}, which the source lacks", marker);
    if (std::ranges::all_of(sites, &MarkerSite::present)) return fmt::format("[{}]", marker);
    if (marker.starts_with("--") || marker.starts_with(fmt::format("{}in-", kMarkerPrefix))) {
      throw NeedsMarker("its control is in a component that other actions use too");
    }
    std::vector<Node> elements;
    for (const MarkerSite& site : sites) {
      elements.push_back(ElementOfSite(project_, site));
      if (!elements.back())
        throw NeedsMarker("a helper or another template makes its control in {}", site.path);
    }
    std::vector<std::string> selectors;
    selectors.reserve(elements.size());
    for (const Node element : elements) selectors.push_back(SelectorOf(element, elements));
    return selectors.size() == 1 ? selectors.front()
                                 : fmt::format(":is({})", Join(selectors, ", "));
  }

  std::string SelectorOf(Node element, const std::vector<Node>& twins) {
    try {
      return landmarks_.Of(element, twins, is_kept_to_page_);
    } catch (const Error& obstacle) {
      throw NeedsMarker("{}", obstacle.what());
    }
  }

  Project& project_;
  Landmarks& landmarks_;
  std::vector<MarkerSite> sites_;
  bool is_kept_to_page_;
};

class BridgePlanner {
 public:
  BridgePlanner(Project& project, const Json& spec)
      : project_(project),
        app_(Member(spec, "app")),
        context_(project, RootOf(app_)),
        index_(context_, StringsAt(spec, "foreign")),
        pages_(project, app_) {}

  Json DriveOf(const Json& tool) {
    RequireWirable(tool);
    const std::vector<std::string> routes = RoutesOf(tool);
    Json drive = Member(tool, "drive");
    if (!IsAnalysed(tool)) {
      // Its author has pointed it at what its own page has. On another, that may be anything.
      KeepTo(PatternOfRoutes(app_, routes.empty() ? std::vector<std::string>{"/", "/*"} : routes),
             drive);
      return drive;
    }
    const std::vector<MarkerSite>& sites = rediscovery_.Find(app_, tool).markers;
    // The origin may also serve pages that are not in the source, such as a framework's admin.
    const bool is_kept_to_page = CheckClassesOfMadeControl(tool, !routes.empty()) ||
                                 (!routes.empty() && project_.Load(OwnFile(tool)).is_html());
    DriveRewriter(project_, landmarks_, sites, is_kept_to_page).Rewrite(drive);
    if (is_kept_to_page) {
      KeepTo(PatternOfRoutes(app_, routes), drive);
    } else if (!BasePathOf(app_).empty()) {
      KeepTo(PatternOfRoutes(app_, {"/", "/*"}), drive);
    }
    return drive;
  }

 private:
  static void KeepTo(const std::string& pattern, Json& drive) {
    const std::string earlier = StringAt(drive, "page");
    drive["page"] = earlier.empty() ? pattern : fmt::format("^(?=.*(?:{})){}", earlier, pattern);
  }

  std::vector<std::string> RoutesOf(const Json& tool) const {
    if (!StringAt(tool, "route").starts_with('/')) return {};
    if (pages_.IsPage(OwnFile(tool))) return {StringAt(tool, "route")};
    return RoutesOfTool(tool);
  }

  /// A control that a script creates is known by its classes or its handler, with no marker. In
  /// the source the runtime starts only on its pages, but the bridge is on all.
  bool CheckClassesOfMadeControl(const Json& tool, bool has_route) {
    const std::string control = StringAt(Member(tool, "drive"), "control");
    if (!control.starts_with('.') && !control.starts_with("[onclick^=")) return false;
    const auto is_its_alone = [&](std::string_view name) {
      return index_.WritersOf("", {"class", std::string(name)}).size() <= 1;
    };
    if (has_route &&
        (control.starts_with('[') || std::ranges::any_of(Split(control, '.'), is_its_alone))) {
      return true;
    }
    throw NeedsMarker("a script creates its control, and {} may match other elements", control);
  }

  Project& project_;
  const Json& app_;
  Context context_;
  TraitIndex index_;
  const StaticPages pages_;
  Landmarks landmarks_{context_, index_, pages_};
  Rediscovery rediscovery_{project_};
};

}  // namespace

Json PlanBridgedDrives(Project& project, const Json& spec) {
  BridgePlanner planner(project, spec);
  Json tools = Json::array();
  for (const Json& tool : Member(spec, "tools")) {
    try {
      tools.push_back({{"drive", planner.DriveOf(tool)}});
    } catch (const NeedsMarker& refusal) {
      tools.push_back({{"refusal", refusal.what()}, {"needsEdit", true}});
    } catch (const Error& refusal) {
      tools.push_back({{"refusal", refusal.what()}, {"needsEdit", false}});
    }
  }
  return {{"tools", std::move(tools)}};
}

}  // namespace toolsweep
