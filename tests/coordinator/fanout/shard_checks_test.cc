#include "coordinator/fanout/shard_checks.h"

#include <gmock/gmock.h>

#include "support/error.h"
#include "support/json.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;

/// A job and a shard that it may give.
class RemoteShard {
 public:
  RemoteShard(JobKind kind, std::string spec, const char* shard)
      : job_{.kind = kind, .spec = std::move(spec)}, shard_(Json::parse(shard)) {
    EXPECT_EQ(Refusal(shard_.dump()), "");
  }

  std::string RefusalWith(const char* pointer, const Json& value) const {
    Json shard = shard_;
    shard[Json::json_pointer(pointer)] = value;
    return Refusal(shard.dump());
  }

  std::string Refusal(const std::string& bytes) const {
    try {
      CheckRemoteShard(job_, bytes, files_);
      return "";
    } catch (const Error& error) {
      return error.what();
    }
  }

 private:
  FileIndex files_{std::filesystem::path("/"),
                   {"web/a.tsx", "web/b.tsx", "ui/button.tsx", "ui/dialog.html", "api/server.py",
                    ".github/run.js"}};
  Job job_;
  Json shard_;
};

TEST(ShardChecks, AShardIsAnObjectOfBoundedDepth) {
  const RemoteShard survey(JobKind::kSurvey, "{}",
                           R"({"results": [{"value": {"files": [{"path": "web/a.tsx"}]}}]})");
  EXPECT_THAT(survey.Refusal("[]"), HasSubstr("not a JSON object"));
  EXPECT_THAT(survey.Refusal(R"({"files": [)"), HasSubstr("the shard:1"));
  EXPECT_THAT(survey.Refusal(std::string(100'000, '[') + std::string(100'000, ']')),
              HasSubstr("the shard:1"));
  EXPECT_THAT(survey.RefusalWith("/results/0/value/files/0/path", ".env"),
              HasSubstr("not a file of this run"));
}

TEST(ShardChecks, AnInventoryDecidesNothingAndKeepsToItsFiles) {
  const RemoteShard area(JobKind::kInventory, R"({"area": "a", "files": [{"path": "web/a.tsx"}]})",
                         R"({"premises": ["0 1 ||"], "results": [{"premises": [0], "value": {
      "coverage": [], "problems": [], "tools": [
      {"id": "save", "status": "discovered", "source": ["web/a.tsx:3", "ui/button.tsx:1"]},
      {"id": "pay", "status": "rejected", "gate": "payment", "source": ["web/a.tsx:9"]}]}}]})");
  const auto refusal = [&](const std::string& below_tools, const Json& value) {
    return area.RefusalWith(("/results/0/value/tools/" + below_tools).c_str(), value);
  };
  for (const char* status : {"approved", "verified", "rejected"}) {
    EXPECT_THAT(refusal("0/status", status), HasSubstr("a status or an approval"));
  }
  EXPECT_THAT(refusal("1/approval", {{"note", "mine"}}), HasSubstr("an approval"));
  EXPECT_THAT(refusal("0/source/0", "web/b.tsx:3"), HasSubstr("no file of this job"));
  EXPECT_THAT(refusal("0/source/1", "../a:1"), HasSubstr("not a file of this run"));
  EXPECT_THAT(area.RefusalWith("/results/1", Json::object()), HasSubstr("one result for each"));
  EXPECT_THAT(area.RefusalWith("/results/0/value/coverage", 1), HasSubstr("is not an array"));
  EXPECT_THAT(area.RefusalWith("/results/0/premises/0", 1), HasSubstr("a premise is missing"));
  EXPECT_THAT(area.RefusalWith("/premises/0", "0 999 ||"), HasSubstr("names no file"));
  EXPECT_THAT(area.RefusalWith("/premises/0", "0 x"), HasSubstr("a premise is damaged"));
}

TEST(ShardChecks, APlanWritesOnlyInItsAppAndInComponents) {
  const RemoteShard plan(JobKind::kPlan, R"({"apps": {"web": {"root": "web"}},
      "tools": [{"tool": {"source": ["web/a.tsx:3", "ui/button.tsx:1"]}}]})",
                         R"({"files": {"web/a.tsx": {}, "ui/button.tsx": {}},
      "tools": [{"markers": [{"path": "ui/dialog.html"}], "newFiles": {"web/start.ts": ""}}],
      "runtimes": {"web": {"folder": "web/webmcp", "extension": ".ts", "formatIgnore": null}}})");
  const Json text = "text";
  for (const auto& [pointer, value] :
       std::vector<std::pair<const char*, Json>>{{"/files/api~1server.py", Json::object()},
                                                 {"/tools/0/markers/0/path", ".github/run.js"},
                                                 {"/tools/0/newFiles/.github~1ci.yml", text},
                                                 {"/tools/0/newFiles/web~1..~1run.sh", text},
                                                 {"/tools/0/newFiles/web~1.git~1config", text},
                                                 {"/runtimes/web/folder", "api"},
                                                 {"/runtimes/web/extension", "/../../../x"},
                                                 {"/runtimes/web/formatIgnore", ".profile"},
                                                 {"/runtimes/web/typings/0", "../../x"}}) {
    EXPECT_THAT(plan.RefusalWith(pointer, value), HasSubstr("not this job's")) << pointer;
  }
  EXPECT_THAT(plan.RefusalWith("/tools/1", Json::object()), HasSubstr("other tools"));
}

TEST(ShardChecks, AVerificationSpeaksOnlyOfItsOwnTools) {
  const RemoteShard verify(JobKind::kVerify, R"({"tools": [{"tool": {"id": "save"}}]})",
                           R"({"results": [{"id": "save", "outcome": "passed"}]})");
  EXPECT_THAT(verify.RefusalWith("/results/0/id", "pay"), HasSubstr("no tool of this job"));
}

}  // namespace
}  // namespace toolsweep
