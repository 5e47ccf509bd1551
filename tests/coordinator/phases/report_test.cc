#include "coordinator/phases/audit/report.h"

#include <gmock/gmock.h>

#include "support/base64.h"
#include "tests/testing/sample_manifest.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;
using testing::Not;

class Reports : public testing::Test {
 protected:
  static Manifest OnePassedAndOneFailed() {
    const Json passed = Json::parse(R"({
      "status": "verified", "description": "<img src=x onerror=\"alert('x')\"> & `b`",
      "verifiedAgainst": {"passes": [{"role": "admin", "checks": ["schema"], "unproven": ["No reload."]}],
                          "absentFor": [null]},
      "repairs": [{"attempt": 1, "by": "ladder", "what": "Waits longer.", "outcome": "kept"}]})");
    const Json failed = Json::parse(R"({
      "status": "failed",
      "failure": {"check": "reload", "detail": "it is gone", "role": "member",
                  "evidence": {"screenshot": ".webmcpify/evidence/save/screenshot.png"}}})");
    return {CompactJson(
                SampleManifest("heal", {SampleTool("ban", passed), SampleTool("save", failed)})),
            "sample"};
  }

  const std::string picture_ = "\x89PNG picture";
  const TempRepo repo_{{{".webmcpify/evidence/save/screenshot.png", picture_}}};
  const std::string markdown_ = RenderReport(OnePassedAndOneFailed(), repo_.root());
  const std::string html_ = RenderHtmlReport(OnePassedAndOneFailed(), repo_.root());
};

TEST_F(Reports, BothHaveTheMatrixOfToolsAndRoles) {
  EXPECT_THAT(markdown_, HasSubstr("| Tool | Effect | admin | member | signed out |\n"
                                   "| --- | --- | --- | --- | --- |\n"
                                   "| ban | read-only | passed | – | absent |\n"
                                   "| save | read-only | – | failed: reload | – |\n"));
  EXPECT_THAT(html_, HasSubstr(R"(save</span></th><td>read-only</td><td><span class="quiet">–)"
                               R"(</span></td><td><span class="bad">failed: reload</span>)"));
}

TEST_F(Reports, WhatAPassOrTheInventoryLeftOpenIsListed) {
  EXPECT_THAT(markdown_, HasSubstr("| ban | admin | No reload. |"));
  Manifest manifest = OnePassedAndOneFailed();
  manifest.document()["routeCoverage"] = Json::parse(R"([
    {"crawled": "web", "route": "/a", "missed": [{"element": "Export", "roles": [null, "admin"]}]},
    {"crawled": "web", "route": "/b", "reason": "no link"}])");
  const std::string report = RenderReport(manifest, repo_.root());
  EXPECT_THAT(report, HasSubstr("| /a | web | Export | signed out, admin |"));
  EXPECT_THAT(report, HasSubstr("| /b | web | no link |"));
}

TEST_F(Reports, BothHaveTheCoverageAndTheRepairs) {
  EXPECT_THAT(markdown_, HasSubstr("| main | app | 1 of 2 | 0 | 0 | 1 | 0 |"));
  EXPECT_THAT(html_, HasSubstr(R"(<i style="width:50%"></i></span>1 of 2)"));
  EXPECT_THAT(markdown_, HasSubstr("| ban | 1 | ladder | Waits longer. | kept |"));
  EXPECT_THAT(html_, HasSubstr("<td>Waits longer.</td>"));
}

TEST_F(Reports, ThePageHoldsItsScreenshotsAndLoadsNothing) {
  EXPECT_THAT(html_, HasSubstr("src=\"data:image/png;base64," + EncodeBase64(picture_)));
  EXPECT_THAT(markdown_, HasSubstr("evidence/save/screenshot.png"));
  for (const char* outside : {"<script", "<link", "url(", "@import", "http://", "https://"})
    EXPECT_THAT(html_, Not(HasSubstr(outside)));
}

TEST_F(Reports, TextFromTheRepositoryStaysTextInThePage) {
  EXPECT_THAT(
      html_,
      HasSubstr("<td>&lt;img src=x onerror=&quot;alert(&#39;x&#39;)&quot;&gt; &amp; `b`</td>"));
}

}  // namespace
}  // namespace toolsweep
