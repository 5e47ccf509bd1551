#include "support/text.h"

#include <gmock/gmock.h>

#include <random>

#include "support/hash.h"

namespace toolsweep {
namespace {

std::string RandomLetters(std::mt19937& random, std::size_t most) {
  std::string text(random() % (most + 1), 'a');
  for (char& letter : text) letter = "ab\0"[random() % 3];
  return text;
}

TEST(Find, AgreesWithTheStandardLibraryOnShortAndLongTexts) {
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    const std::string text = RandomLetters(random, 900);
    const std::string part = RandomLetters(random, 8);
    const std::size_t from = random() % (text.size() + 3);
    ASSERT_EQ(Find(text, part, from), text.find(part, from)) << round;
  }
}

TEST(HashHexOfAll, IsTheHashOfThePiecesJoined) {
  std::mt19937 random(2);
  for (int round = 0; round < 300; ++round) {
    std::vector<std::string> pieces(random() % 6);
    for (std::string& piece : pieces) piece = RandomLetters(random, round * 5);
    const std::vector<std::string_view> views(pieces.begin(), pieces.end());
    ASSERT_EQ(HashHexOfAll(views), HashHex(Join(pieces, ""))) << round;
  }
}

}  // namespace
}  // namespace toolsweep
