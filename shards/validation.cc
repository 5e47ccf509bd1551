#include "shards/validation.h"

#include <fmt/core.h>

#include <set>

#include "shards/phase.h"
#include "shards/tool.h"
#include "support/json.h"
#include "support/text.h"

namespace toolsweep {
namespace {

using JsonType = Json::value_t;

/// Collects the first flaw, so that the rules below read as a list.
class Checker {
 public:
  void Require(bool holds, const std::string& pointer, std::string_view rule) {
    if (!holds && !flaw_) flaw_ = Flaw{pointer, fmt::format("{} {}", pointer.substr(1), rule)};
  }

  /// A value that may be missing or null, but has no other type than this.
  void Optional(const Json& parent, const std::string& at, const char* key, JsonType type) {
    const Json& value = Member(parent, key);
    if (value.is_null() || value.type() == type) return;
    Require(false, at + "/" + key, fmt::format("must be of type {}", Json(type).type_name()));
  }

  const std::optional<Flaw>& flaw() const { return flaw_; }

 private:
  std::optional<Flaw> flaw_;
};

void CheckApp(Checker& check, const Json& app, const std::string& at) {
  check.Require(app.is_object(), at, "must be of type object");
  check.Optional(app, at, "authFixtures", JsonType::object);
  check.Optional(app, at, "disposableData", JsonType::boolean);
  for (const char* key :
       {"root", "baseUrl", "startCommand", "buildCommand", "typecheckCommand", "resetCommand"}) {
    check.Optional(app, at, key, JsonType::string);
  }
}

void CheckPipeline(Checker& check, const Json& pipeline) {
  check.Require(ParsePhase(StringAt(pipeline, "phase")).has_value(), "/pipeline/phase",
                "must be detect, inventory, gate, integrate, verify, heal, audit or done");
  const Json& policy = Member(pipeline, "commitPolicy");
  check.Require(policy.is_null() || policy == "commit-per-batch" || policy == "no-commit",
                "/pipeline/commitPolicy", "must be commit-per-batch, no-commit or null");
  check.Optional(pipeline, "/pipeline", "commitWebmcpifyDir", JsonType::boolean);
  check.Optional(pipeline, "/pipeline", "baselineSha", JsonType::string);
  for (const char* key : {"baselineDirty", "blockers", "setupEdits", "productionEffects"}) {
    check.Optional(pipeline, "/pipeline", key, JsonType::array);
  }
  for (const char* key : {"setup", "written"}) {
    check.Optional(pipeline, "/pipeline", key, JsonType::object);
  }
}

void CheckTool(Checker& check, const Json& tool, const std::string& at, bool later_version) {
  check.Require(later_version || StatusOf(tool) != Status::kUnknown, at + "/status",
                "must be discovered, approved, rejected, integrated, verified, failed or skipped");
  const Json& attempts = Member(tool, "attempts");
  check.Require(attempts.is_null() || attempts.is_number_unsigned(), at + "/attempts",
                "must be a whole number");
  check.Optional(tool, at, "approval", JsonType::object);
  check.Optional(tool, at, "edits", JsonType::array);
}

void CheckEntries(Checker& check, const Json& document, const std::string& list) {
  check.Optional(document, "", list.c_str(), JsonType::array);
  std::set<std::string> ids;
  std::size_t index = 0;
  for (const Json& entry : Member(document, list)) {
    const std::string at = fmt::format("/{}/{}", list, index++);
    const std::string id = IdOf(entry);
    check.Require(!id.empty(), at, "must be an object with an id");
    // A tool that still has candidates is waiting for the finishing step to name it.
    check.Require(entry.contains("candidateIds") || ids.insert(id).second, at + "/id",
                  fmt::format("repeats \"{}\"", id));
    if (list == "tools") {
      CheckTool(check, entry, at, document["webmcpify"] == 4);
    } else {
      check.Require(!Contains(id, "/"), at + "/id", "names a file, so it cannot hold a slash");
    }
  }
}

}  // namespace

std::optional<Flaw> FindManifestFlaw(const Json& document) {
  const Json& version = Member(document, "webmcpify");
  if (version.is_null()) {
    return Flaw{"", "there is no \"webmcpify\" version, so this is another program's file"};
  }
  Checker check;
  check.Require(version.is_number_integer() && version >= 2 && version <= 4, "/webmcpify",
                fmt::format("is {}, and this toolsweep reads the versions 2, 3 and 4",
                            Shorten(CompactJson(version), 20)));
  if (!Member(document, "app").is_null()) CheckApp(check, document["app"], "/app");
  check.Optional(document, "", "apps", JsonType::object);
  for (const auto& app : Member(document, "apps").items()) {
    CheckApp(check, app.value(), "/apps/" + app.key());
  }
  CheckPipeline(check, Member(document, "pipeline"));
  CheckEntries(check, document, "areas");
  CheckEntries(check, document, "tools");
  check.Optional(document, "", "log", JsonType::array);
  return check.flaw();
}

}  // namespace toolsweep
