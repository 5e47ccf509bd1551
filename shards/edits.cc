#include "shards/edits.h"

#include <re2/re2.h>

#include "shards/tool.h"
#include "support/hash.h"
#include "support/json.h"

namespace toolsweep {

std::string MarkerOf(const Json& edit) {
  static const RE2 marker(R"(^\s*(?:\[?[\w-]*[:.])?(data-mcp-[\w-]+)\]?(?:=|\s*$))");
  std::string name;
  RE2::PartialMatch(StringAt(edit, "text"), marker, &name);
  return name;
}

Json ReferenceTo(const Json& setup_edit) {
  // Planned again, the same insertion may come in the style that a formatter has given the file.
  static const RE2 style(R"([\s;'"]+)");
  std::string text = StringAt(setup_edit, "text");
  RE2::GlobalReplace(&text, style, "");
  return {{"path", Member(setup_edit, "path")}, {"setup", HashHex(text).substr(0, 8)}};
}

bool IsTableEdit(const Json& edit) { return !edit.contains("text") && !edit.contains("setup"); }

std::optional<std::string> WhyUnwired(const Json& tool) {
  if (Member(tool, "drive").is_object()) return std::nullopt;
  return StringAt(tool, "unwired", "the manifest has no `drive` for it");
}

bool IsWiredByOthers(const Json& tool) {
  const std::string check = StringAt(Member(tool, "failure"), "check");
  return !IsAnalysed(tool) && !IsWired(tool) && IsAccepted(tool) &&
         StatusOf(tool) != Status::kApproved &&
         (StatusOf(tool) != Status::kSkipped || check.empty());
}

}  // namespace toolsweep
