#include <gtest/gtest.h>

#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

/// Who may use a button between `before` and `after`, on a page that is open to all.
Json AuthOfButtonBetween(const std::string& before, const std::string& after) {
  const TempRepo repo(
      {{"A.svelte",
        before + "<button onclick={() => fetch('/a', {method: 'PUT'})}>Go</button>" + after}});
  const FileIndex files = repo.Index();
  Project project(files);
  const Json file = {{"path", "A.svelte"},
                     {"routes", Json::array({{{"path", "/"}, {"auth", "none"}}})}};
  return InventoryFile(project, Json::object(), file, "main")["tools"][0]["auth"];
}

TEST(Session, ControlThatOnlyAUserSeesNeedsOne) {
  EXPECT_EQ(AuthOfButtonBetween("{#if data.user && open}", "{/if}"), "session");
  EXPECT_EQ(AuthOfButtonBetween("{#if !$session}Sign in{:else}", "{/if}"), "session");
}

TEST(Session, OtherPeopleAndOtherBranchesDoNotCount) {
  EXPECT_EQ(AuthOfButtonBetween("{#if data.user}Hello{:else}", "{/if}"), "none");
  EXPECT_EQ(AuthOfButtonBetween("{#if user || open}", "{/if}"), "none");
  EXPECT_EQ(AuthOfButtonBetween("{#if comment.user}", "{/if}"), "none");
  EXPECT_EQ(AuthOfButtonBetween("{#each all as user}{#if user}", "{/if}{/each}"), "none");
}

}  // namespace
}  // namespace toolsweep
