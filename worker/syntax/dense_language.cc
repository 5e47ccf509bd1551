#include "worker/syntax/dense_language.h"

#include <tree_sitter/parser.h>

#include <algorithm>

namespace toolsweep {

DenseLanguage::DenseLanguage(const TSLanguage* generated)
    : language_(std::make_unique<TSLanguage>(*generated)),
      table_(generated->state_count * generated->symbol_count) {
  const std::uint32_t symbols = generated->symbol_count;
  const std::uint32_t dense_states = generated->large_state_count;
  std::copy_n(generated->parse_table, dense_states * symbols, table_.begin());
  for (std::uint32_t state = dense_states; state < generated->state_count; ++state) {
    // A list is a number of groups. Each is an entry, a number of symbols, and those that have it.
    const std::uint16_t* list =
        generated->small_parse_table + generated->small_parse_table_map[state - dense_states];
    for (int groups = *list++; groups > 0; --groups) {
      const std::uint16_t entry = *list++;
      for (int count = *list++; count > 0; --count) table_[state * symbols + *list++] = entry;
    }
  }
  language_->parse_table = table_.data();
  language_->large_state_count = generated->state_count;
}

DenseLanguage::~DenseLanguage() = default;

}  // namespace toolsweep
