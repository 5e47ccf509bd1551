#include "coordinator/phases/heal/brief.h"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "support/text.h"

namespace toolsweep {
namespace {

/// What its control says. A description quotes that.
std::vector<std::string> LabelsOf(const Json& tool) {
  static const RE2 quoted(R"re((?:presses|flips the|confirms) "([^"]+)")re");
  std::vector<std::string> labels;
  const std::string description = StringAt(tool, "description");
  re2::StringPiece rest(description);
  for (std::string label; RE2::FindAndConsume(&rest, quoted, &label);) {
    labels.push_back(AsciiLower(label));
  }
  labels.push_back(AsciiLower(ReplaceAll(IdOf(tool), "_", " ")));
  return labels;
}

std::set<std::string> WritesOf(const Json& tool) {
  std::set<std::string> writes;
  for (const Json& effect : Member(tool, "effects")) {
    const std::string method = StringAt(effect, "method");
    if (!method.empty() && method != "GET") writes.insert(method + StringAt(effect, "path"));
  }
  return writes;
}

/// Whether the request that a rehearsal sends would show which of the two it was.
bool DifferInRequests(const Json& tool, const Json& other) {
  const std::set<std::string> own = WritesOf(tool);
  return !own.empty() && std::ranges::none_of(WritesOf(other), [&](const std::string& write) {
    return own.contains(write);
  });
}

/// Those that analysis or a person gave it, whatever repairs have made of them since.
std::set<std::string> OwnSelectors(const Json& tool) {
  const Json* drive = &Member(tool, "drive");
  const Json& repairs = Member(tool, "repairs");
  const auto first = std::find_if(repairs.begin(), repairs.end(), [](const Json& record) {
    return Member(record, "was").contains("drive");
  });
  if (first != repairs.end()) drive = &(*first)["was"]["drive"];
  const std::vector<std::string> open = StringsAt(*drive, "open");
  std::set<std::string> selectors(open.begin(), open.end());
  selectors.insert({StringAt(*drive, "control"), StringAt(*drive, "submit"), ""});
  return selectors;
}

Json RivalOf(const Json& other, const Json& tool, const std::vector<std::string>& own_labels,
             const std::set<std::string>& own_selectors) {
  std::vector<std::string> labels = LabelsOf(other);
  // Two buttons may both say "Save". If one is gated and nothing else tells them apart, neither is
  // pressed.
  if (!IsGated(other) || DifferInRequests(tool, other)) {
    std::erase_if(labels, [&](const std::string& label) {
      return std::ranges::count(own_labels, label) > 0;
    });
  }
  Json rival = {{"id", IdOf(other)}, {"labels", labels}};
  const Json& drive = Member(other, "drive");
  const std::string selector = StringAt(drive, "submit", StringAt(drive, "control"));
  if (own_selectors.contains(selector)) return rival;
  const Json& names = Member(drive, "names");
  const bool is_named = !drive.contains("submit") && names.size() > Member(drive, "open").size();
  rival["anchor"] = {{"selector", selector}, {"names", is_named ? names.back() : Json::array()}};
  return rival;
}

}  // namespace

Json BriefFor(const Manifest& manifest, const Json& tool) {
  const std::vector<std::string> labels = LabelsOf(tool);
  const std::set<std::string> selectors = OwnSelectors(tool);
  const Json* app = &manifest.AppOf(tool);
  Json rivals = Json::array();
  for (const Json& other : manifest.tools()) {
    const bool matters = IsGated(other) || MutationOf(other) != Mutation::kNone;
    if (&other != &tool && matters && &manifest.AppOf(other) == app) {
      rivals.push_back(RivalOf(other, tool, labels, selectors));
    }
  }
  return {{"labels", labels}, {"words", Split(labels.back(), ' ')}, {"rivals", std::move(rivals)}};
}

}  // namespace toolsweep
