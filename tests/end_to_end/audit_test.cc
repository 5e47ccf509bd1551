#include "support/text.h"
#include "tests/end_to_end/notes_site.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;

class Auditing : public NotesSite {
 protected:
  void ExpectToFlagOnlyWhatIsNotOurs(const std::string& policy) const {
    Approve({"theme"}, {policy});
    Sweep({"integrate"});
    EXPECT_THAT(Sweep({"audit"}), HasSubstr(" 0 flagged"));
    repo_.Shell("sed -i 's/Toggle dark/Flip dark/' theme.html; echo '// x' >>webmcp/index.js");
    const std::string output = Sweep({"audit"}, 1);
    for (const char* place : {"theme.html:8: ", "webmcp/index.js:1: ", " 2 flagged"}) {
      EXPECT_THAT(output, HasSubstr(place));
    }
    EXPECT_THAT(repo_.Read(".webmcpify/report.md"), HasSubstr("| theme.html:8 | no tool"));
    EXPECT_THAT(repo_.Read("theme.html"), HasSubstr("Flip dark"));
  }
};

TEST_F(Auditing, FlagsByLineAndRevertsNothingWithoutCommits) {
  ExpectToFlagOnlyWhatIsNotOurs("no-commit");
}

TEST_F(Auditing, FlagsByLineAndRevertsNothingWithCommits) {
  ExpectToFlagOnlyWhatIsNotOurs("commit-per-batch");
}

TEST_F(Auditing, FlagsByLineAndRevertsNothingWithoutGit) {
  repo_.Shell("rm -rf .git");
  ExpectToFlagOnlyWhatIsNotOurs("no-commit");
}

TEST_F(Auditing, SeesCommitsTheIndexAndUntrackedFiles) {
  Approve({"theme"}, {"commit-per-batch"});
  Sweep({"integrate"});
  repo_.Shell("echo x >>index.html; git commit -qam mine; echo x >new.txt");
  repo_.Shell("sed -i '3a x' notes.html; git add notes.html; sed -i 4d notes.html");
  const std::string output = Sweep({"audit"}, 1);
  for (const char* place : {"index.html:13: ", "new.txt:1: ", "notes.html:4: ", " 3 flagged"}) {
    EXPECT_THAT(output, HasSubstr(place));
  }
}

TEST_F(Auditing, HoldsToolsThatOthersWiredAgainstTheChecklist) {
  Approve({}, {"no-commit"});
  EditState([](Json& state) {
    state["tools"].push_back({{"id", "theirs"},
                              {"status", "verified"},
                              {"mutating", "client"},
                              {"source", {"index.html:1"}}});
  });
  repo_.Shell(R"sh(echo "<script>fetch('/api/notes')</script>" >>index.html)sh");
  EXPECT_THAT(Sweep({"audit"}), HasSubstr("1 hunk mapped"));
  EXPECT_THAT(Sweep({"remove", "theirs"}, 2), HasSubstr("did not add theirs"));

  repo_.Shell(R"sh(echo "<script>fetch('/api/agent')</script>" >>index.html)sh");
  repo_.Shell("echo '<form toolname=theirs toolautosubmit></form>' >>index.html");
  const std::string output = Sweep({"audit"}, 1);
  EXPECT_THAT(output, HasSubstr("did not use /api/agent before"));
  EXPECT_THAT(output, HasSubstr("has `toolautosubmit`"));
}

TEST_F(Auditing, TheReportHasEverySection) {
  Approve({"theme"}, {"no-commit"});
  Sweep({"integrate"});
  Sweep({"audit"});
  EXPECT_EQ(repo_.Shell("sed -n 's/^## //p' .webmcpify/report.md"),
            "Blockers\nVerified tools\nIn the code, and not verified yet\n"
            "Skipped and rejected tools\nCoverage by area\nSecurity notes\nAudit\n"
            "How to test by hand\n");
}

}  // namespace
}  // namespace toolsweep
