#include "worker/syntax/dense_language.h"

#include <gmock/gmock.h>
#include <tree_sitter/parser.h>

#include "worker/syntax/parser.h"

namespace toolsweep {
namespace {

TEST(DenseLanguage, GoesFromEachStateWhereTheGeneratedOneDoes) {
  for (const Grammar grammar : {Grammar::kTypeScript, Grammar::kTsx}) {
    const TSLanguage* generated = LanguageOf(grammar);
    const DenseLanguage dense(generated);
    int moves = 0;
    for (std::uint32_t state = 0; state < ts_language_state_count(generated); ++state) {
      // The symbols past these are aliases, which have no column.
      for (TSSymbol symbol = 0; symbol < generated->symbol_count; ++symbol) {
        const TSStateId next = ts_language_next_state(generated, state, symbol);
        ASSERT_EQ(ts_language_next_state(dense.get(), state, symbol), next) << state;
        moves += next != 0 ? 1 : 0;
      }
    }
    EXPECT_GT(moves, 0);
  }
}

}  // namespace
}  // namespace toolsweep
