#include <atomic>

#include "tests/worker/verify/notes_app.h"

namespace toolsweep {
namespace {

/// Its page sends the token with its writes, and reads as a stranger.
class AnonymousReads : public NotesApp {
 protected:
  Json VerifyFollowButton(bool server_keeps_it) {
    site_.On("GET /api/follow", [this](const SiteRequest& request) {
      return SiteResponse{CompactJson(follows_ && request.authorization == "Token mine")};
    });
    site_.On("PUT /api/follow", [this, server_keeps_it](const SiteRequest& request) {
      if (server_keeps_it) follows_ = request.body == "true";
      return SiteResponse{request.body};
    });
    return VerifyOn(R"html(<button id=b>Follow</button><script>
      const show = async (answer) => { b.textContent = (await answer.json()) ? "Unfollow" : "Follow"; };
      fetch("/api/follow").then(show);
      b.onclick = () => fetch("/api/follow", {method: "PUT", body: b.textContent === "Follow",
                                              headers: {Authorization: "Token mine"}}).then(show);
      </script>)html",
                    R"({"properties": {}, "examples": {"valid": {}, "invalid": {"x": 1}},
      "undo": {"kind": "repeat"}, "drive": {"control": "#b", "commit": "click"}})");
  }

  std::atomic<bool> follows_ = false;
};

TEST_F(AnonymousReads, AToggleThatTheServerKeptIsSeenWithTheWritesToken) {
  const Json result = VerifyFollowButton(/*server_keeps_it=*/true);
  EXPECT_THAT(result, PassesAndCleansUp());
  EXPECT_THAT(CompactJson(result["unproven"]), testing::HasSubstr("without the user's token"));
  EXPECT_FALSE(follows_);
}

TEST_F(AnonymousReads, OneThatItDroppedStillFails) {
  EXPECT_THAT(VerifyFollowButton(/*server_keeps_it=*/false),
              FailsAs("write-not-kept", "PUT /api/follow"));
}

}  // namespace
}  // namespace toolsweep
