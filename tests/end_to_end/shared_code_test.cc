#include <gmock/gmock.h>

#include "shards/state_dir.h"
#include "support/text.h"
#include "tests/testing/program.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

FileMap TwoAppsAndAPackage() {
  FileMap files = {{"package.json", R"({"workspaces": ["apps/*", "packages/*"]})"},
                   {"README.md", "# Two apps\n"},
                   {"packages/ui/package.json", R"({"name": "ui", "main": "theme.jsx"})"},
                   {"packages/ui/theme.jsx",
                    "export const Theme = () =>\n"
                    "  <button onClick={() => localStorage.setItem('theme', 'dark')}>Use dark "
                    "mode</button>;\n"}};
  for (const std::string app : {"apps/a/", "apps/b/"}) {
    files[app + "package.json"] =
        R"({"dependencies": {"react-dom": "18", "ui": "*", "vite": "5"}})";
    files[app + "index.html"] = "<script type='module' src='/src/main.jsx'></script>";
    files[app + "src/main.jsx"] = "import { Theme } from 'ui';\nroot.render(<Theme />);\n";
  }
  return files;
}

TEST(SharedCode, IsMarkedOnceForBothAppsAndStaysMarkedUntilTheLastLetsGo) {
  const TempRepo repo(TwoAppsAndAPackage());
  repo.CommitAll();
  const auto sweep = [&](const std::vector<std::string>& arguments) {
    const CommandResult result = Toolsweep(repo.root(), arguments);
    EXPECT_TRUE(result.ok()) << result.err;
  };
  sweep({"inventory"});
  Json state = Json::parse(repo.Read(kManifestPath));
  ASSERT_EQ(state["tools"].size(), 2);
  state["app"]["buildCommand"] = "echo a >>../../.git/builds";
  state["apps"]["b"]["buildCommand"] = "echo b >>../../.git/builds";
  repo.Write(kManifestPath, PrettyJson(state));
  sweep({"approve", "--client"});
  sweep({"policy", "no-commit"});
  sweep({"integrate"});
  EXPECT_EQ(repo.Shell("sort .git/builds"), "a\nb\n");
  EXPECT_EQ(repo.Shell("grep -o data-mcp packages/ui/theme.jsx"), "data-mcp\n");
  EXPECT_EQ(repo.Shell("grep -rl data-mcp apps/*/src/webmcp/tools | cut -d/ -f2 | sort"), "a\nb\n");

  sweep({"remove", IdOf(state["tools"][0])});
  EXPECT_EQ(repo.Shell("git diff --name-only | sed 's|^apps/./||'"),
            "README.md\nsrc/main.jsx\npackages/ui/theme.jsx\n");
  sweep({"remove", IdOf(state["tools"][1])});
  EXPECT_EQ(repo.Shell("git status --porcelain"), "?? .webmcpify/\n");
}

}  // namespace
}  // namespace toolsweep
