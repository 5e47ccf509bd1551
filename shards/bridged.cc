#include "shards/bridged.h"

#include "shards/tool_kind.h"
#include "support/hash.h"
#include "support/url.h"

namespace toolsweep {
namespace {

std::string HashOfBridgedEntry(const Json& tool) {
  return HashHex(HashOfDefinition(tool) + Fingerprint(tool, "kind") + Fingerprint(tool, "route"));
}

}  // namespace

bool IsBridged(const Json& tool) { return Member(tool, "bridged").is_object() && !IsWired(tool); }

Json AsServed(const Json& tool) {
  Json served = tool;
  if (!IsBridged(tool)) return served;
  served["drive"] = Member(Member(tool, "bridged"), "drive");
  // A form cannot be given attributes either, so the runtime drives it, as far as a browser would.
  if (LeavesLastClick(tool)) served["fillOnly"] = true;
  served["kind"] = "imperative";
  return served;
}

void RecordBridged(Json& tool, Json drive) {
  Json record = {{"drive", std::move(drive)}, {"servedAs", HashOfBridgedEntry(tool)}};
  tool["bridged"] = std::move(record);
}

bool HasChangedSinceBridged(const Json& tool) {
  return StringAt(Member(tool, "bridged"), "servedAs") != HashOfBridgedEntry(tool);
}

std::string BasePathOf(const Json& app) {
  std::string path = Url::Parse(StringAt(app, "baseUrl")).value_or(Url()).path;
  if (path.ends_with('/')) path.pop_back();
  return path;
}

}  // namespace toolsweep
