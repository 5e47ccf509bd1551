#include <gmock/gmock.h>

#include "shards/state_dir.h"
#include "support/text.h"
#include "support/version.h"
#include "tests/manual/manifest_schema.h"
#include "tests/manual/markdown.h"
#include "tests/testing/free_port.h"
#include "tests/testing/program.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;

/// A user who has only what was installed, a small app of their own, and the README.
class NewUser : public testing::Test {
 protected:
  NewUser() {
    fs::copy(SourceFolder() / "tests/manual/ticket_app", app_.root(), fs::copy_options::recursive);
    app_.Write(
        "package.json",
        PrettyJson(
            {{"name", "tickets"},
             {"type", "module"},
             {"scripts", {{"start", fmt::format("PORT={} node server.js", FreeLoopbackPort())}}}}));
    app_.CommitAll();
  }

  static std::string BuildFolder() { return ShellWord(ToolsweepProgram().parent_path().string()); }

  /// In a mount namespace of its own, where an empty folder covers the checkout and its build.
  CommandResult WithoutCheckout(const std::string& line, const fs::path& prefix) const {
    const std::string script =
        fmt::format("mount -t tmpfs none {} && {}", ShellWord(SourceFolder().string()), line);
    return RunCommand(
        {.arguments = {"unshare", "--map-root-user", "--mount", "bash", "-c", script},
         .folder = app_.root(),
         .environment = {{"PATH", fmt::format("{}/bin:{}", prefix.string(), std::getenv("PATH"))},
                         {"XDG_CACHE_HOME", disk_.root() / "cache"}}},
        std::chrono::minutes(5));
  }

  void FollowTheReadme(const fs::path& prefix) const {
    for (const std::string& line : ShellLinesOf("README.md")) {
      if (line.starts_with("scripts/")) {
        EXPECT_TRUE(fs::exists(SourceFolder() / line.substr(0, line.find(' ')))) << line;
      } else if (line.starts_with("toolsweep review")) {
        // It serves until it is interrupted, which here is as soon as it has printed its address.
        const std::string until_ready = fmt::format(
            "coproc {{ exec {}\n}}; read -r url <&$COPROC; echo $url; kill $!; wait $!", line);
        EXPECT_THAT(WithoutCheckout(until_ready, prefix).out,
                    testing::StartsWith("http://127.0.0.1:"));
      } else if (!line.starts_with("sudo apt install ")) {
        const CommandResult result = WithoutCheckout(line, prefix);
        const bool waits_at_gate = result.status == 3 && Contains(result.out, "Phase: gate");
        ASSERT_TRUE(result.ok() || waits_at_gate) << line << "\n" << result.err << result.out;
      }
    }
    Manifest manifest = ReadManifest(app_.root()).value();
    EXPECT_EQ(manifest.phase(), Phase::kDone);
    ASSERT_NE(manifest.FindTool("create_ticket"), nullptr);
    EXPECT_EQ(StatusOf(*manifest.FindTool("create_ticket")), Status::kVerified);
  }

  TempRepo app_;
  TempRepo disk_;
};

TEST_F(NewUser, GetsVerifiedToolsFromTheInstalledProgram) {
  disk_.Shell(fmt::format("cmake --install {} --prefix 'my prefix'", BuildFolder()));
  FollowTheReadme(disk_.root() / "my prefix");
  EXPECT_EQ(SchemaComplaints(Json::parse(app_.Read(kManifestPath)), UnknownKeys::kRefused), "");
}

TEST_F(NewUser, GetsVerifiedToolsFromTheDebianPackage) {
  disk_.Shell(fmt::format("cpack -G DEB --config {}/CPackConfig.cmake -B .", BuildFolder()));
  const std::string package = fmt::format("toolsweep_{}_*.deb", kVersion);
  EXPECT_THAT(disk_.Shell(fmt::format("dpkg-deb --field {} Depends", package)),
              testing::AllOf(HasSubstr("git,"), HasSubstr("chromium"), HasSubstr("libgrpc++"),
                             HasSubstr("libgit2"), testing::Not(HasSubstr("-dev"))));
  disk_.Shell(fmt::format("dpkg-deb --extract {} root", package));
  for (const char* path :
       {"bash-completion/completions/toolsweep", "zsh/vendor-completions/_toolsweep",
        "fish/vendor_completions.d/toolsweep.fish", "toolsweep/manifest.schema.json",
        "doc/toolsweep/docs/commands.md", "doc/toolsweep/copyright",
        "doc/toolsweep/licenses/tree-sitter"}) {
    EXPECT_TRUE(disk_.Has(fmt::format("root/usr/share/{}", path))) << path;
  }
  FollowTheReadme(disk_.root() / "root/usr");
}

}  // namespace
}  // namespace toolsweep
