#include "worker/inventory/explanation.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "shards/manifest.h"
#include "support/text.h"
#include "worker/inventory/action.h"
#include "worker/inventory/inventory.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxCodeBytes = 100;
/// Past the effects that make a tool, a few show what else happens.
constexpr std::size_t kMaxSlightEffects = 3;

void AddStep(Json& steps, Node node) {
  if (!node || (!steps.empty() && steps.back()["at"] == node.Place())) return;
  const std::string_view text = node.file().text();
  const std::size_t begin = text.substr(0, node.begin()).rfind('\n') + 1;
  const std::string_view line = text.substr(begin, text.find('\n', begin) - begin);
  const bool is_long = Trim(line).size() > kMaxCodeBytes;
  const std::string_view code = Trim(is_long ? line.substr(node.begin() - begin) : line);
  steps.push_back({{"at", node.Place()}, {"code", Shorten(code, kMaxCodeBytes)}});
}

std::string DescribeEffect(const Effect& effect) {
  using enum Effect::Kind;
  const std::string request(Trim(fmt::format("{} {}", effect.method, effect.path)));
  const std::string name = effect.name.empty() ? "" : fmt::format(" ({})", effect.name);
  switch (effect.kind) {
    case kWrite:
      return fmt::format("writes to a server{}{}{}", request.empty() ? "" : ": ", request, name);
    case kRead:
      return fmt::format("reads from a server{}{}{}", request.empty() ? "" : ": ", request, name);
    case kUnknown:
      return "makes a call that could not be followed, and counts as a write" + name;
    case kDoubtful:
      return "makes a call that could not be followed, and is not named like a write" + name;
    case kStorage:
      return "changes what the browser keeps" + name;
    case kData:
      return "changes the app's data in memory" + name;
    case kView:
      return "changes which data is shown" + name;
    case kNavigation:
      return "navigates" + name;
    case kClipboard:
      return "copies text";
    case kFormValue:
      return "fills in a form" + name;
    case kState:
      break;
  }
  return "sets state" + name;
}

Json ChainsOf(const Trace& trace) {
  Json chains = Json::array();
  std::set<std::string> told;
  std::size_t slight = 0;
  for (const Effect* next : trace.ByWeight()) {
    const Effect& effect = *next;
    const std::string description = DescribeEffect(effect);
    if (!told.insert(description).second) continue;
    if (!effect.IsSignificant() && ++slight > kMaxSlightEffects) break;
    Json steps = Json::array();
    for (Node step : effect.trail) AddStep(steps, step);
    AddStep(steps, effect.remote_code);
    chains.push_back({{"effect", description}, {"steps", std::move(steps)}});
  }
  return chains;
}

Json VerdictAt(Node node, const Control& control, const Trace& trace) {
  Json steps = Json::array();
  AddStep(steps, node);
  for (const Placed& hop : control.path) AddStep(steps, hop.element);
  return {{"source", node.Place()},
          {"lastLine", node.file().LineAt(node.end())},
          {"control", std::move(steps)},
          {"effects", ChainsOf(trace)}};
}

/// By place, those of one place in source order.
using Chains = std::multimap<std::string, Json>;

Json TakeChain(Chains& chains, const std::string& place) {
  const auto first = chains.lower_bound(place);
  if (first == chains.end() || first->first != place) return {{"source", place}};
  return std::move(chains.extract(first).mapped());
}

}  // namespace

Json ExplainFile(Project& project, const Json& app, std::string_view path) {
  Context context(project, RootOf(app));
  const SourceFile& file = project.Load(path);
  const FileActions found = FindActions(context, file);
  // The verdicts are the inventory's own, so that the two cannot disagree.
  const Json shard = InventoryOfActions(context, found, app, {{"path", path}}, "");

  Chains of_tools;
  for (const Action& action : found.actions) {
    const Node node = action.binding.node;
    of_tools.emplace(node.Place(), VerdictAt(node, action.control, action.trace));
  }
  std::map<std::uint32_t, Trace> traces;
  for (const Binding& binding : FindBindings(context, file))
    traces[binding.node.index()].Append(TraceBinding(context, binding, Callbacks::kNote));
  Chains of_others;
  for (const PassedOver& passed : found.passed_over)
    of_others.emplace(passed.node.Place(), VerdictAt(passed.node, {}, traces[passed.node.index()]));

  Json verdicts = Json::array();
  for (const Json& tool : shard["tools"])
    verdicts.emplace_back(TakeChain(of_tools, StringsAt(tool, "source").front()))["tool"] = tool;
  for (const Json& entry : shard["coverage"]) {
    Json& verdict = verdicts.emplace_back(TakeChain(of_others, StringAt(entry, "source")));
    for (const char* key : {"element", "reason"}) verdict[key] = Member(entry, key);
  }
  return verdicts;
}

}  // namespace toolsweep
