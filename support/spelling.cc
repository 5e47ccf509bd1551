#include "support/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMostSlips = 3;
constexpr std::size_t kShortestBeginning = 3;

std::string SpellingKey(std::string_view word) {
  word.remove_prefix(std::min(word.find_first_not_of('-'), word.size()));
  return ReplaceAll(AsciiLower(word), "_", "-");
}

/// Bytes added, dropped, replaced or swapped with their neighbour.
std::size_t CountSlips(std::string_view a, std::string_view b) {
  std::vector<std::size_t> two_back(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_back.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, replaced});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_back[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string DidYouMean(std::string_view word, const std::vector<std::string>& candidates) {
  const std::string typed = SpellingKey(word);
  const std::size_t allowed = std::clamp<std::size_t>(typed.size() / 3, 1, kMostSlips);
  std::size_t fewest = allowed + 2;
  const std::string* nearest = nullptr;
  for (const std::string& candidate : candidates) {
    const std::string key = SpellingKey(candidate);
    const bool is_in_reach =
        key.size() <= typed.size() + allowed && typed.size() <= key.size() + allowed;
    std::size_t slips = is_in_reach ? CountSlips(typed, key) : allowed + 1;
    // A beginning counts, though any slip within the allowance comes first.
    if (slips > allowed) {
      if (typed.size() < kShortestBeginning || !key.starts_with(typed)) continue;
      slips = allowed + 1;
    }
    if (slips < fewest) {
      fewest = slips;
      nearest = &candidate;
    }
  }
  return nearest != nullptr ? fmt::format(" Did you mean `{}`?", *nearest) : "";
}

}  // namespace toolsweep
