#include <gmock/gmock.h>

#include "tests/testing/tool_entries.h"
#include "worker/verify/example.h"
#include "worker/verify/routes.h"
#include "worker/verify/view.h"

namespace toolsweep {
namespace {

std::vector<std::string> PlacesOn(std::string_view route,
                                  std::map<std::string, std::vector<std::string>> links,
                                  const std::map<std::string, std::string>& params = {}) {
  return PlacesFor(route, params, [&](const std::string& place) { return links[place]; });
}

TEST(Routes, AMenusLinkDoesNotEndTheSearch) {
  EXPECT_THAT(PlacesOn("/notes/:slug",
                       {{"/notes", {"/notes/new"}}, {"/", {"/notes/new", "/notes/note-7"}}}),
              testing::ElementsAre("/notes/note-7", "/notes/new"));
}

TEST(Routes, ParameterMayFollowTextInItsSegment) {
  EXPECT_THAT(PlacesOn("/team-:id/members", {{"/", {"/about", "/team-7/board"}}}),
              testing::ElementsAre("/team-7/members"));
  EXPECT_THAT(PlacesOn("/profile/@:user", {}, {{"user", "ada"}}),
              testing::ElementsAre("/profile/@ada"));
  EXPECT_TRUE(EndsWithPattern("/profile/@ada", "/profile/@:user"));
  EXPECT_FALSE(EndsWithPattern("/profile/edit", "/profile/@:user"));
}

TEST(Routes, ParametersAreFilledFromLinksLevelByLevel) {
  EXPECT_THAT(
      PlacesOn("/p/:project/t/:task/edit",
               {{"/", {"/about", "/p/1/board"}}, {"/p/1", {"/p/1/t/new", "/p/1/t/9", "/p/2/t/3"}}}),
      testing::ElementsAre("/p/1/t/9/edit", "/p/1/t/new/edit"));
  EXPECT_THAT(PlacesOn("/#/t/:id", {{"/#/", {"/#/t/4"}}}), testing::ElementsAre("/#/t/4"));
  EXPECT_THAT(PlacesOn("/t/:id", {{"/t", {"/t", "/tags/1"}}}), testing::IsEmpty());
}

TEST(Routes, GivenValuesWinAndOptionalPartsAreLeftOut) {
  EXPECT_THAT(PlacesOn("/:lang?/t/:id/*", {{"/t", {"/t/1"}}}, {{"id", "2"}}),
              testing::ElementsAre("/t/2"));
  EXPECT_THAT(PlacesOn("/", {}), testing::ElementsAre("/"));
  EXPECT_THAT(PlacesOn("/docs/", {}), testing::ElementsAre("/docs/"));
}

TEST(Routes, APatternFitsTheEndOfAPath) {
  EXPECT_TRUE(EndsWithPattern("/api/v1/tickets/7/star", "/tickets/:id/star"));
  EXPECT_FALSE(EndsWithPattern("/api/tickets/7/star", "/tickets/:id"));
  EXPECT_FALSE(EndsWithPattern("/tickets", "/"));
}

TEST(UiChanges, TimestampsDoNotCountBesideARealChange) {
  const UiChange change({"text:open", "text:at 10"}, {"text:closed", "text:at 11", "notice:saved"});
  EXPECT_EQ(change.CountRemaining({"text:closed", "text:at 12"}), 2);
  EXPECT_EQ(change.CountRemaining({"text:open", "text:at 12", "notice:saved"}), 0);
}

TEST(UiChanges, ANewOrderOrANoticeIsAChangeButNotALastingOne) {
  for (const Facts& after : {Facts{"text:b", "text:a"}, Facts{"text:a", "text:b", "notice:sent"}}) {
    const UiChange change({"text:a", "text:b"}, after);
    EXPECT_FALSE(change.empty());
    EXPECT_FALSE(change.HasSubstance());
  }
  EXPECT_TRUE(UiChange({"text:a"}, {"text:a"}).empty());
}

Example ExampleFor(const std::string& tool, const std::string& fields) {
  return PrepareExample(ToolEntry(tool), {{"fields", ParseJson(fields, "the fields")}},
                        /*production=*/false);
}

TEST(Examples, AnAddressThatTheFormHoldsIsKept) {
  const char* const tool = R"({"examples": {"valid": {"name": "A", "email": "new@example.test"}}})";
  EXPECT_FALSE(
      ExampleFor(tool, R"({"email": {"value": "me@example.test"}})").input.contains("email"));
  EXPECT_TRUE(ExampleFor(tool, R"({"email": {"value": ""}})").input.contains("email"));
}

TEST(Examples, TheTokenGoesIntoFreeTextThatHasRoom) {
  const Example example = ExampleFor(
      R"({"properties": {"code": {"pattern": "a"}, "short": {"maxLength": 5}, "title": {"maxLength": 10}},
          "examples": {"valid": {"code": "a", "host": "example.test", "day": "Monday", "short": "abc",
          "title": "A title"}}})",
      R"({"code": {"freeText": true}, "host": {"freeText": true}, "day": {},
          "short": {"freeText": true}, "title": {"freeText": true}})");
  EXPECT_EQ(example.token.size(), 8);
  EXPECT_EQ(example.input, Json({{"code", "a"},
                                 {"host", "example.test"},
                                 {"day", "Monday"},
                                 {"short", "abc"},
                                 {"title", example.token + "xx"}}));
}

TEST(Examples, AValueThatThePageAlreadyHoldsIsReplaced) {
  const std::string tool =
      R"({"properties": {"s": {"enum": ["a", "b", "c"]}}, "examples": {"valid": {"s": "b"}}})";
  EXPECT_EQ(ExampleFor(tool, R"({"s": {"value": "b"}})").input["s"], "a");
  EXPECT_EQ(ExampleFor(tool, R"({"s": {"value": "c"}})").input["s"], "b");
  EXPECT_EQ(ExampleFor(R"({"examples": {"valid": {"on": true}}})", R"({"on": {"value": true}})")
                .input["on"],
            false);
}

}  // namespace
}  // namespace toolsweep
