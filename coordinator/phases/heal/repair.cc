#include "coordinator/phases/heal/repair.h"

namespace toolsweep {
namespace {

constexpr const char* kOpenOutcome = "open";

Json& CountAttempt(const Repair& repair, std::string_view outcome) {
  Json& tool = *repair.tool;
  tool["attempts"] = AttemptsOf(tool) + 1;
  Json record = {
      {"attempt", AttemptsOf(tool)}, {"by", repair.kind == kFixerKind ? "fixer" : "ladder"},
      {"kind", repair.kind},         {"diagnosis", Member(Member(tool, "failure"), "diagnosis")},
      {"what", repair.what},         {"outcome", outcome}};
  if (!Member(tool, "repairs").is_array()) tool["repairs"] = Json::array();
  return tool["repairs"].emplace_back(std::move(record));
}

}  // namespace

void SwapValues(Json& tool, Json& values) {
  for (const auto& entry : values.items()) {
    std::swap(tool[entry.key()], entry.value());
    if (tool[entry.key()].is_null()) tool.erase(entry.key());
  }
}

void RecordRepair(Repair repair) {
  Json& tool = *repair.tool;
  const Json drive = Member(repair.values, "drive");
  SwapValues(tool, repair.values);
  SetStatus(tool, Status::kIntegrated);
  Json& record = CountAttempt(repair, kOpenOutcome);
  if (!repair.values.empty()) record["was"] = std::move(repair.values);
  if (!drive.is_null()) record["drive"] = Fingerprint(tool, "drive");
  if (!repair.markers.empty()) record["markers"] = repair.markers;
  if (!repair.copies.empty()) record["copies"] = repair.copies;
}

void RecordFruitlessAttempt(const Repair& repair, std::string_view outcome) {
  CountAttempt(repair, outcome);
}

std::vector<Json*> OpenRepairs(Json& tool) {
  std::vector<Json*> open;
  if (!Member(tool, "repairs").is_array()) return open;
  for (Json& record : tool["repairs"]) {
    if (StringAt(record, "outcome") == kOpenOutcome) open.insert(open.begin(), &record);
  }
  return open;
}

void KeepRepairs(Json& tool) {
  for (Json* record : OpenRepairs(tool)) (*record)["outcome"] = "kept";
}

bool IsHealing(const Manifest& manifest) { return IsTrue(manifest.pipeline(), "healing"); }

void SetHealing(Manifest& manifest, bool healing) {
  if (healing) {
    manifest.pipeline()["healing"] = true;
  } else {
    manifest.pipeline().erase("healing");
  }
}

}  // namespace toolsweep
