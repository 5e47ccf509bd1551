#include "support/json.h"

#include <gmock/gmock.h>

#include "support/error.h"

namespace toolsweep {
namespace {

std::string JsonRefusal(const std::string& text) {
  try {
    ParseJson(text, "f.json");
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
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
  EXPECT_EQ(JsonRefusal(R"([{"a": {"a": 1}}, {"a": 2}])"), "accepted");
}

TEST(Json, ExtremeNestingIsRefused) {
  EXPECT_EQ(JsonRefusal(std::string(1'000'000, '[')), "f.json:1: nested more than 200 levels deep");
}

}  // namespace
}  // namespace toolsweep
