#include "shards/migration.h"

#include <re2/re2.h>

#include <map>
#include <set>

namespace toolsweep {
namespace {

/// Null, meaning done but not recorded, if nothing is found.
Json RecoverSetupPaths(const std::string& step, const std::vector<std::string>& changed_paths,
                       const std::vector<std::string>& log) {
  static const std::map<std::string, std::string> file_names = {
      {"runtimeVendored", R"(webmcpify\.[jt]s|webmcp(?:-jsx)?\.d\.ts)"},
      {"harnessInstalled", R"(webmcp\.spec\.[jt]s)"},
      {"originTrialNoted", R"(README\.md)"}};
  auto name = file_names.find(step);
  if (name == file_names.end()) return nullptr;

  const RE2 whole_path("(?:.*/)?(?:" + name->second + ")");
  std::set<std::string> paths;
  for (const std::string& path : changed_paths) {
    if (RE2::FullMatch(path, whole_path)) paths.insert(path);
  }
  const RE2 mention(R"((?:^|[\s(,`])((?:[\w.@-]+/)*(?:)" + name->second + R"())\b)");
  for (std::size_t i = 0; i < log.size() && paths.empty(); ++i) {
    re2::StringPiece rest(log[i]);
    for (std::string path; RE2::FindAndConsume(&rest, mention, &path);) paths.insert(path);
  }
  return paths.empty() ? Json() : Json(paths);
}

void MigrateTool(Json& tool) {
  if (Member(tool, "auth").is_string()) tool["auth"] = AuthOf(tool);
  if (IsTrue(tool, "mutating")) tool["mutating"] = "server";
  tool.emplace("annotations", Json{{"readOnlyHint", MutationOf(tool) == Mutation::kNone},
                                   {"untrustedContentHint", false}});
  if (Member(tool, "expect").is_object()) tool["expect"].emplace("navigation", nullptr);
}

}  // namespace

void MigrateFromVersion2(Manifest& manifest, const std::vector<std::string>& changed_paths) {
  const std::vector<std::string> log = StringsAt(manifest.document(), "log");
  Json& pipeline = manifest.pipeline();
  pipeline.emplace("setup", Json::object());
  for (const auto& step : pipeline["setup"].items()) {
    if (!step.value().is_boolean()) continue;
    step.value() =
        step.value() == true ? RecoverSetupPaths(step.key(), changed_paths, log) : Json::array();
  }
  pipeline.emplace("blockers", Json::array());
  pipeline.emplace("commitWebmcpifyDir", nullptr);
  for (Json& tool : manifest.tools()) MigrateTool(tool);
  manifest.document()["webmcpify"] = 3;
  manifest.Log("migrated the manifest from version 2 to 3");
}

}  // namespace toolsweep
