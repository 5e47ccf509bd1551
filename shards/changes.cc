#include "shards/changes.h"

#include <fmt/format.h>

#include "support/hash.h"
#include "support/text.h"

namespace toolsweep {
namespace {

std::map<std::string, std::uint64_t> AnalysisById(const Manifest& manifest) {
  std::map<std::string, std::uint64_t> by_id;
  for (const Json& tool : manifest.tools()) {
    if (IsAnalysed(tool) && !IsTrue(tool, "vanished"))
      by_id[IdOf(tool)] = HashOf(CompactJson(Member(tool, "analysed")));
  }
  return by_id;
}

std::string ListOfChanges(std::string_view heading, const std::vector<std::string>& ids) {
  constexpr std::size_t kMaxBytes = 400;
  if (ids.empty()) return "";
  return fmt::format("{}: {}\n", heading, OneLine(Shorten(Join(ids, ", "), kMaxBytes)));
}

}  // namespace

InventoryChanges::InventoryChanges(const Manifest& before) : before_(AnalysisById(before)) {}

std::string InventoryChanges::Describe(const Manifest& after) const {
  if (before_.empty()) return "";
  const std::map<std::string, std::uint64_t> now = AnalysisById(after);
  std::vector<std::string> added;
  std::vector<std::string> changed;
  std::vector<std::string> gone;
  for (const auto& [id, analysed] : now) {
    const auto known = before_.find(id);
    if (known == before_.end()) {
      added.push_back(id);
    } else if (known->second != analysed) {
      changed.push_back(id);
    }
  }
  for (const auto& known : before_) {
    if (!now.contains(known.first)) gone.push_back(known.first);
  }
  const std::string text =
      ListOfChanges("New", added) + ListOfChanges("Changed", changed) + ListOfChanges("Gone", gone);
  return text.empty() ? std::string(kNone) : text;
}

}  // namespace toolsweep
