#include <gmock/gmock.h>

#include "tests/testing/program.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;

std::string ComplaintsAbout(const FileMap& files, const std::string& more_modules = "") {
  const TempRepo repo(files);
  const CommandResult result = RunCommand(
      {.arguments = {"cmake", "-DROOT=" + repo.root().string(),
                     "-DMODULES=support:;shards:support;worker/plan:shards;coordinator/map:shards" +
                         more_modules,
                     "-P", SourceFolder() / "cmake/check-includes.cmake"}},
      std::chrono::minutes(1));
  EXPECT_EQ(result.ok(), result.err.empty());
  return result.err;
}

TEST(IncludeCheck, AllowsWhatIsDeclaredAndNothingElse) {
  EXPECT_EQ(ComplaintsAbout(
                {{"worker/plan/a/b.cc",
                  "#include <map>\n#include \"worker/plan/b.h\"\n#include \"support/c.h\"\n"}}),
            "");
  for (const char* include : {"\"worker/plan/b.h\"", "<worker/plan/b.h>", "\"../worker/plan/b.h\"",
                              "\"shards/../worker/plan/b.h\""}) {
    EXPECT_THAT(ComplaintsAbout({{"shards/a.h", std::string("#include ") + include + "\n"}}),
                HasSubstr("shards/a.h"))
        << include;
  }
  EXPECT_THAT(ComplaintsAbout({{"worker/stray/a.cc", ""}}), HasSubstr("lies in no module"));
  EXPECT_THAT(ComplaintsAbout({}, ";worker/spy:coordinator/map"),
              HasSubstr("worker/spy may not use both"));
}

}  // namespace
}  // namespace toolsweep
