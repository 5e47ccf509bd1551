#include "worker/inventory/twins.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "shards/tool.h"

namespace toolsweep {
namespace {

/// Each control takes up to two: its binding, and what that renders.
constexpr std::size_t kLeadingSources = 4;

/// Empty for an action that has no handler to compare.
std::string LikenessOf(const Action& action, const Json& tool) {
  if (action.binding.handlers.empty()) return {};
  std::string likeness =
      fmt::format("{} {} ", ComponentAround(action.binding.node).index(), IdOf(tool));
  for (const Operand& handler : action.binding.handlers) {
    // `() => save()` is `save`.
    const Node body = handler.node.Is(Syntax::kFunction) ? handler.node.last() : Node();
    AppendTokens(body.Is(Syntax::kCall) && !body.child(1) ? body.first() : handler.node, likeness);
  }
  for (const std::string_view key : kContractKeys) likeness += Fingerprint(tool, key);
  return likeness + Fingerprint(tool, "auth");
}

/// A tool that may stand for later ones.
struct FirstOfTwins {
  Discovery* discovery = nullptr;
  /// Its drive as it was before any joined.
  Json drive;
  std::vector<std::string> leading_sources;
};

void AddLeadingSources(const Json& tool, std::vector<std::string>& leading) {
  std::vector<std::string> sources = StringsAt(tool, "source");
  sources.resize(std::min<std::size_t>(sources.size(), 2));
  for (std::string& source : sources) {
    if (std::ranges::count(leading, source) == 0) leading.push_back(std::move(source));
  }
}

/// The page may show only one of the controls, so the drive has to serve whichever it is.
bool CanShareDrive(const Json& drive, Json twin) {
  if (twin.is_null() || drive.is_null()) return twin.is_null();
  twin["control"] = Member(drive, "control");
  return twin == drive && !IsTrue(drive, "row");
}

/// False if the two cannot be one.
bool JoinTwin(FirstOfTwins& first, const Discovery& twin) {
  std::vector<std::string> sources = first.leading_sources;
  AddLeadingSources(twin.tool, sources);
  const Json& drive = Member(twin.tool, "drive");
  if (sources.size() > kLeadingSources || !CanShareDrive(first.drive, drive)) return false;
  first.leading_sources = sources;
  Json& tool = first.discovery->tool;
  for (std::string& source : StringsAt(tool, "source")) {
    if (std::ranges::count(sources, source) == 0) sources.push_back(std::move(source));
  }
  tool["source"] = sources;
  if (drive.is_null()) return true;
  tool["drive"]["control"] = StringAt(tool["drive"], "control") + ", " + StringAt(drive, "control");
  tool["drive"]["either"] = true;
  std::vector<MarkerSite>& markers = first.discovery->markers;
  markers.insert(markers.end(), twin.markers.begin(), twin.markers.end());
  return true;
}

}  // namespace

void AppendTokens(Node node, std::string& tokens) {
  if (node.Is(Syntax::kAttribute) && node.text().starts_with(kMarkerPrefix)) return;
  tokens.append(node.text()).push_back(' ');
  for (Node child : node.children()) AppendTokens(child, tokens);
}

void MergeTwins(const std::vector<Action>& actions, std::vector<Discovery>& discoveries) {
  std::map<std::string, FirstOfTwins> firsts;
  for (std::size_t at = 0; at < actions.size(); ++at) {
    Discovery& discovery = discoveries[at];
    const std::string likeness = LikenessOf(actions[at], discovery.tool);
    if (likeness.empty()) continue;
    const auto [first, is_new] = firsts.try_emplace(likeness);
    if (is_new) {
      first->second = {&discovery, discovery.tool["drive"]};
      AddLeadingSources(discovery.tool, first->second.leading_sources);
    } else if (JoinTwin(first->second, discovery)) {
      discovery.tool = nullptr;
    }
  }
  std::erase_if(discoveries, [](const Discovery& discovery) { return discovery.tool.is_null(); });
}

}  // namespace toolsweep
