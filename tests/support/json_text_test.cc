// Our quick reader and writer against the library's own.
#include <gmock/gmock.h>

#include <random>

#include "support/json.h"

namespace toolsweep {
namespace {

std::string RandomText(std::mt19937& random, bool is_unicode) {
  constexpr std::array<std::string_view, 10> kPieces = {"a",    "\"", "\\", "/",       "\n",
                                                        "\x7f", "é",  "😀",  {"\0", 1}, "\xff"};
  std::string text;
  for (auto count = random() % 5; count > 0; --count)
    text += kPieces[random() % (kPieces.size() - (is_unicode ? 1 : 0))];
  return text;
}

Json RandomValue(std::mt19937& random, int depth, bool is_unicode) {
  const std::array<Json, 8> leaves = {
      nullptr, true, 0, -7, 1.5e300, UINT64_MAX, INT64_MIN, RandomText(random, is_unicode)};
  if (depth == 0 || random() % 3 == 0) return leaves[random() % leaves.size()];
  Json list = random() % 2 == 0 ? Json::array() : Json::object();
  for (auto count = random() % 4; count > 0; --count) {
    Json& item = list.is_array() ? list.emplace_back() : list[RandomText(random, is_unicode)];
    item = RandomValue(random, depth - 1, is_unicode);
  }
  return list;
}

TEST(JsonText, IsWrittenAsTheLibraryWritesIt) {
  constexpr auto kReplace = Json::error_handler_t::replace;
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    const Json value = RandomValue(random, 4, /*is_unicode=*/false);
    ASSERT_EQ(CompactJson(value), value.dump(-1, ' ', false, kReplace));
    ASSERT_EQ(PrettyJson(value), value.dump(2, ' ', false, kReplace) + '\n');
    ASSERT_EQ(CanonicalJson(value), nlohmann::json(value).dump(-1, ' ', false, kReplace));
  }
}

TEST(JsonText, EachByteIsWrittenRightAtEachPlaceOfALongText) {
  for (int byte = 0; byte < 256; ++byte) {
    for (std::size_t place = 0; place < 20; ++place) {
      std::string text(20, 'a');
      text[place] = static_cast<char>(byte);
      ASSERT_EQ(CompactJson(text), Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
    }
  }
}

TEST(JsonText, IsReadAlikeWithAndWithoutComments) {
  std::mt19937 random(2);
  for (int round = 0; round < 2000; ++round) {
    const std::string text = RandomValue(random, 4, /*is_unicode=*/true).dump();
    ASSERT_EQ(ParseJson(text, "plain").dump(), text);
    ASSERT_EQ(ParseJson("/* a */" + text, "commented").dump(), text);
    ASSERT_FALSE(HasJsonComment(text));
    ASSERT_TRUE(HasJsonComment(text + "// a"));
  }
}

TEST(JsonText, AnObjectGrowsWithoutCopyingItsValues) {
  Json object = {{"first", {{"inner", 1}}}};
  const Json* inner = &object["first"]["inner"];
  for (int key = 0; key < 100; ++key) object[std::to_string(key)] = key;
  object.emplace("last", std::move(object["99"]));
  EXPECT_EQ(&object["first"]["inner"], inner);
  EXPECT_EQ(object.begin().key(), "first");
  EXPECT_EQ(object.back(), 99);
}

TEST(JsonText, WhatLooksLikeACommentInAStringIsNone) {
  const std::string text = R"(["http://a/*", "\"//", "\\",)"
                           "\n"
                           R"("\//b")";
  EXPECT_FALSE(HasJsonComment(text + "]"));
  EXPECT_TRUE(HasJsonComment(text + "/* c */]"));
}

}  // namespace
}  // namespace toolsweep
