#include "shards/merge.h"

#include <algorithm>

#include "shards/roles.h"
#include "support/error.h"

namespace toolsweep {
namespace {

/// Keys that analysis proposes and a person may overrule.
constexpr std::array kEditableKeys = {"description", "otherRoutes", "priority", "route",
                                      "auth",        "examples",    "expect",   "cleanup",
                                      "undo",        "drive",       "unwired"};

/// Keys that only the coordinator and the gate may set.
constexpr std::array kDecisionKeys = {
    "edits",    "formerEdits", "exposedAs",    "failure",       "fillOnly", "verifiedAgainst",
    "vanished", "analysed",    "writeStarted", "productionRun", "repairs",  "observedEffects"};

/// What makes two entries the same tool. Others' shards may repeat an id, so repeats are counted.
std::string MergeKey(const Json& tool, std::unordered_map<std::string, int>& seen) {
  if (IsAnalysed(tool)) return StringAt(tool, "identity");
  const std::string name = fmt::format("{}/{}", StringAt(tool, "area"), IdOf(tool));
  return fmt::format("{}/{}", name, seen[name]++);
}

void SendToGate(Json& tool) {
  tool["approval"] = nullptr;
  tool["attempts"] = 0;
  SetStatus(tool, IsGated(tool) ? Status::kRejected : Status::kDiscovered);
}

Json Fingerprints(const Json& tool) {
  Json prints = {{"id", Fingerprint(tool, "id")}};
  for (std::string_view key : kContractKeys) prints[std::string(key)] = Fingerprint(tool, key);
  for (std::string_view key : kEditableKeys) prints[std::string(key)] = Fingerprint(tool, key);
  return prints;
}

void CopyKey(Json& known, const Json& fresh, std::string_view key) {
  if (fresh.contains(key)) {
    known[std::string(key)] = Member(fresh, key);
  } else {
    known.erase(std::string(key));
  }
}

/// A repair makes up for the code as it was, so unlike a person's edit it goes when that changes.
bool IsRepaired(const Json& tool, std::string_view key) {
  const Json& repairs = Member(tool, "repairs");
  return std::any_of(repairs.begin(), repairs.end(), [&](const Json& repair) {
    return Member(repair, key) == Fingerprint(tool, key);
  });
}

}  // namespace

void ReturnToGate(Json& tool, std::string_view why) {
  const Json& revision = Member(tool, "contractRevision");
  tool["contractRevision"] = (revision.is_number() ? revision.get<int>() : 1) + 1;
  AddNote(tool, why);
  SendToGate(tool);
}

void RefreshTool(Json& known, const Json& fresh) {
  const Json before = Member(known, "analysed");
  const Json now = Fingerprints(fresh);
  const bool was_withheld = IsGated(known);
  auto code_changed = [&](std::string_view key) { return Member(before, key) != Member(now, key); };

  for (std::string_view key : kEditableKeys) {
    // What the crawl wrote is no person's edit, and described the old code.
    const bool is_crawled = key == "auth" && IsAuthFromCrawl(known);
    if (code_changed(key) &&
        (is_crawled || IsRepaired(known, key) || Member(before, key) == Fingerprint(known, key))) {
      CopyKey(known, fresh, key);
    }
  }
  bool contract_changed = false;
  for (std::string_view key : kContractKeys) {
    if (!code_changed(key)) continue;
    CopyKey(known, fresh, key);
    contract_changed = true;
  }
  for (const char* key : {"area", "source", "captions"}) CopyKey(known, fresh, key);
  known["analysed"] = now;
  known.erase("vanished");

  if (contract_changed && IsAccepted(known)) {
    ReturnToGate(known, "Its code has changed since it was approved, so it is back at the gate.");
  } else if (contract_changed && (was_withheld || IsGated(known))) {
    SendToGate(known);
  }
  if (code_changed("gate")) AddNote(known, StringAt(fresh, "notes"));
}

Json ComposeShard(std::string_view area_id, std::vector<Json> parts) {
  constexpr std::array kLists = {"tools", "coverage", "problems"};
  Json shard = {{"webmcpifyShard", 3}, {"area", area_id}};
  for (const char* list : kLists) shard[list] = Json::array();
  for (Json& part : parts) {
    for (const char* list : kLists) {
      if (!Member(part, list).is_array()) throw InputError("\"{}\" is not an array", list);
      for (Json& entry : part[list]) shard[list].push_back(std::move(entry));
    }
  }
  return shard;
}

void CheckShard(const Json& shard, std::string_view area_id) {
  const Json& version = Member(shard, "webmcpifyShard");
  if (version != 3 && version != 4) throw InputError("\"webmcpifyShard\" is not 3 or 4");
  if (StringAt(shard, "area") != area_id) throw InputError("\"area\" is not \"{}\"", area_id);
  const Json& tools = Member(shard, "tools");
  if (!tools.is_array()) throw InputError("\"tools\" is not an array");
  if (std::any_of(tools.begin(), tools.end(),
                  [](const Json& tool) { return IdOf(tool).empty(); })) {
    throw InputError("a tool has no id");
  }
}

ShardMerger::ShardMerger(Manifest& manifest) : manifest_(manifest) {
  manifest_.document().emplace("routeCoverage", Json::array());
  std::unordered_map<std::string, int> seen;
  for (std::size_t i = 0; i < manifest_.tools().size(); ++i) {
    const Json& tool = manifest_.tools()[i];
    tool_by_key_[MergeKey(tool, seen)] = i;
    tools_by_area_[StringAt(tool, "area")].push_back(i);
  }
  for (std::size_t i = 0; i < manifest_.areas().size(); ++i) {
    area_by_id_[IdOf(manifest_.areas()[i])] = i;
  }
  const Json& coverage = manifest_.document()["routeCoverage"];
  for (std::size_t i = 0; coverage.is_array() && i < coverage.size(); ++i) {
    if (coverage[i].contains("withoutTool")) coverage_by_area_[StringAt(coverage[i], "area")] = i;
  }
}

void ShardMerger::Merge(Json shard) {
  const std::string area_id = StringAt(shard, "area");
  // Only our own analysis, which accounts for every element, shows that an action is gone.
  if (shard.contains("coverage")) {
    for (std::size_t index : tools_by_area_[area_id]) {
      Json& tool = manifest_.tools()[index];
      if (IsAnalysed(tool) && StringAt(tool, "area") == area_id) tool["vanished"] = true;
    }
    RecordCoverage(area_id, shard);
  }
  std::unordered_map<std::string, int> seen;
  for (Json& tool : shard["tools"]) {
    tool["area"] = area_id;
    const auto [known, is_new] =
        tool_by_key_.emplace(MergeKey(tool, seen), manifest_.tools().size());
    if (is_new) {
      Add(std::move(tool), area_id);
      continue;
    }
    // An identity covers its file, so only a shard that lies can claim that of a tool elsewhere.
    Json& entry = manifest_.tools()[known->second];
    const bool is_own = StringAt(entry, "area") == area_id || OwnFile(entry) == OwnFile(tool);
    if (IsAnalysed(tool) && is_own) RefreshTool(entry, tool);
  }
  MarkInventoried(area_id);
}

void ShardMerger::Add(Json tool, const std::string& area_id) {
  for (const char* key : kDecisionKeys) tool.erase(key);
  tool["batchCommit"] = nullptr;
  const bool rejected = StatusOf(tool) == Status::kRejected;
  SendToGate(tool);
  if (rejected) SetStatus(tool, Status::kRejected);
  if (StringsAt(tool, "candidateIds").empty()) tool["candidateIds"] = Json::array({IdOf(tool)});
  if (IsAnalysed(tool)) tool["analysed"] = Fingerprints(tool);

  tools_by_area_[area_id].push_back(manifest_.tools().size());
  manifest_.tools().push_back(std::move(tool));
}

void ShardMerger::MarkInventoried(const std::string& area_id) {
  auto [area, added] = area_by_id_.emplace(area_id, manifest_.areas().size());
  if (added) manifest_.areas().push_back({{"id", area_id}, {"paths", Json::array()}});
  manifest_.areas()[area->second]["status"] = "inventoried";
}

void ShardMerger::RecordCoverage(const std::string& area_id, Json& shard) {
  Json& coverage = manifest_.document()["routeCoverage"];
  // Another program's coverage, in a shape of its own, is not ours to replace.
  if (!coverage.is_array()) return;
  Json entry = {{"area", area_id}, {"withoutTool", nullptr}, {"unread", Member(shard, "problems")}};
  entry["withoutTool"] = std::move(shard["coverage"]);
  coverage[coverage_by_area_.emplace(area_id, coverage.size()).first->second] = std::move(entry);
}

}  // namespace toolsweep
