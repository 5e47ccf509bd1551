#include "worker/inventory/words.h"

#include <fnmatch.h>
#include <gmock/gmock.h>

#include <random>

#include "support/text.h"

namespace toolsweep {
namespace {

TEST(NameSet, FindsTheWordsAndPairsThatAPlainSearchFinds) {
  std::mt19937 random(3);
  const auto letters = [&](std::string_view alphabet) {
    std::string name(1 + random() % 3, ' ');
    for (char& letter : name) letter = alphabet[random() % alphabet.size()];
    return name;
  };
  const auto maybe_star = [&] { return std::string(random() % 8 == 0 ? "*" : ""); };
  int pairs_found = 0;
  for (int round = 0; round < 5000; ++round) {
    std::vector<std::string> patterns(1 + random() % 3);
    for (std::string& pattern : patterns) {
      pattern = maybe_star() + letters("ab_");
      if (random() % 2 == 0) pattern += "_" + letters("ab");
      pattern += maybe_star();
    }
    const auto is_listed = [&](const std::string& name) {
      return std::ranges::any_of(patterns, [&](const std::string& pattern) {
        return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
      });
    };
    const Words words = {letters("ab_"), letters("ab")};
    const std::vector<std::string> tried = {words[0], Join(words, "_"), words[1]};
    const auto first = std::ranges::find_if(tried, is_listed);
    pairs_found += first == tried.begin() + 1 ? 1 : 0;

    const std::string table = Join(patterns, " ");
    ASSERT_EQ(FindWord(words, table.c_str()), first == tried.end() ? "" : *first)
        << table << ": " << tried[1];
  }
  EXPECT_GT(pairs_found, 100);
}

TEST(Words, AreTheSameHoweverTheyAreAskedFor) {
  const std::string_view text = "(useAPIKeys) Cr\u00e9er \u65e5\u672c";
  EXPECT_EQ(SplitWords(text), (Words{"use", "api", "keys", "creer"}));
  EXPECT_EQ(LastWord(text), "creer");
  EXPECT_TRUE(HasWord(text, "api_keys"));
  EXPECT_FALSE(HasWord(text, "use_keys key"));
  EXPECT_EQ(LastWord("--"), "");
}

}  // namespace
}  // namespace toolsweep
