#include "support/json.h"

#include <gmock/gmock.h>

#include "tests/testing/errors.h"

namespace toolsweep {
namespace {

std::string JsonRefusal(const std::string& text) {
  return ErrorOf<InputError>([&] { ParseJson(text, "f.json"); });
}

TEST(Json, ReadsFilesAsPeopleSaveThem) {
  EXPECT_EQ(CompactJson(ParseJson(
                "\xEF\xBB\xBF{\r\n// why\r\n\"b\": \"é//\", /* x */ \"a\": 1}\r\n", "f.json")),
            R"({"b":"é//","a":1})");
}

TEST(Json, DamageIsNamedWithLineAndCause) {
  EXPECT_EQ(JsonRefusal("{\n\"a\": 1\n\"b\": 2}"),
            "f.json:3: unexpected string literal; expected '}'");
  EXPECT_THAT(JsonRefusal(""), testing::StartsWith("f.json:1: unexpected end of input"));
  EXPECT_THAT(JsonRefusal("[\n1e999]"), testing::StartsWith("f.json:2: number overflow"));
}

TEST(Json, RepeatedKeyIsRefusedButNotInSiblingObjects) {
  EXPECT_EQ(JsonRefusal("{\"a\": {\"b\": 1},\n\"a\": 2}"),
            "f.json:2: the key \"a\" appears twice in one object");
  EXPECT_EQ(JsonRefusal(R"([{"a": {"a": 1}}, {"a": 2}])"), "no error");
}

TEST(Json, RepeatedKeyIsRefusedAmongMany) {
  std::string members;
  for (int key = 0; key < 500; ++key) members += fmt::format("\"k{}\": 1, ", key);
  EXPECT_EQ(JsonRefusal("{" + members + "\"last\": 1}"), "no error");
  EXPECT_EQ(JsonRefusal("{" + members + "\"k7\": 1}"),
            "f.json:1: the key \"k7\" appears twice in one object");
}

TEST(Json, ExtremeNestingIsRefused) {
  EXPECT_EQ(JsonRefusal(std::string(1'000'000, '[')), "f.json:1: nested more than 200 levels deep");
}

TEST(Json, FindsTheLineOfAValueOrOfItsNearestAncestor) {
  const std::string text = "{\n\"a\": [\n{\"b\": 1},\n{\n\"b\": \"x\"}],\n\"b\": true}";
  EXPECT_EQ(LineOfJsonValue(text, "/a/1/b"), 5);
  EXPECT_EQ(LineOfJsonValue(text, "/a/1/missing"), 4);
  EXPECT_EQ(LineOfJsonValue(text, "/b"), 6);
}

}  // namespace
}  // namespace toolsweep
