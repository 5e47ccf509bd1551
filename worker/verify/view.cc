#include "worker/verify/view.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/text.h"

namespace toolsweep {
namespace {

bool IsNotice(std::string_view fact) { return fact.starts_with("notice:"); }

Facts WithoutNumbers(Facts facts) {
  static const RE2 digits(R"(\d+)");
  for (std::string& fact : facts) RE2::GlobalReplace(&fact, digits, "0");
  return facts;
}

std::map<std::string, int> Differences(const Facts& before, const Facts& after) {
  std::map<std::string, int> counts;
  for (const std::string& fact : after) ++counts[fact];
  for (const std::string& fact : before) --counts[fact];
  std::erase_if(counts, [](const auto& entry) { return entry.second == 0; });
  return counts;
}

}  // namespace

bool View::Shows(std::string_view token) const {
  return !token.empty() && std::any_of(facts.begin(), facts.end(), [&](const std::string& fact) {
    return fact.starts_with("text:") && Contains(fact, token);
  });
}

UiChange::UiChange(const Facts& before, const Facts& after) : before_(before) {
  const Facts plain_before = WithoutNumbers(before);
  const Facts plain_after = WithoutNumbers(after);
  differences_ = Differences(plain_before, plain_after);
  if (!differences_.empty()) return;
  if (plain_before == plain_after) differences_ = Differences(before, after);
  only_numbers_ = !differences_.empty();
  reordered_ = !only_numbers_ && before != after;
}

bool UiChange::HasSubstance() const {
  return std::any_of(differences_.begin(), differences_.end(),
                     [](const auto& entry) { return !IsNotice(entry.first); });
}

void UiChange::IgnoreTicking(const Facts& after, const Facts& later) {
  if (after.size() != before_.size() || later.size() != before_.size()) return;
  Facts steady = after;
  for (std::size_t i = 0; i < steady.size(); ++i) {
    if (later[i] != after[i]) steady[i] = before_[i];
  }
  differences_ = Differences(before_, steady);
}

std::size_t UiChange::CountRemaining(const Facts& now) const {
  const std::map<std::string, int> present =
      only_numbers_ ? Differences(before_, now)
                    : Differences(WithoutNumbers(before_), WithoutNumbers(now));
  return std::count_if(differences_.begin(), differences_.end(), [&](const auto& entry) {
    const auto found = present.find(entry.first);
    return !IsNotice(entry.first) && found != present.end() &&
           (found->second > 0) == (entry.second > 0);
  });
}

}  // namespace toolsweep
