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

Facts WithoutTimes(Facts facts) {
  static const RE2 time(
      R"(\b(\d+ ?|an? |a few )(s|m|sec|second|min|minute)s? ago\b|\bjust now\b|\b\d\d?:\d\d:\d\d\b)");
  for (std::string& fact : facts) RE2::GlobalReplace(&fact, time, "recently");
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

bool View::IsBlank() const {
  return std::ranges::all_of(facts,
                             [](const std::string& fact) { return fact.starts_with("state:"); });
}

UiChange::UiChange(const Facts& before, const Facts& after) : before_(WithoutTimes(before)) {
  const Facts now = WithoutTimes(after);
  const Facts plain_before = WithoutNumbers(before_);
  const Facts plain_now = WithoutNumbers(now);
  differences_ = Differences(plain_before, plain_now);
  if (HasSubstance()) return;
  differences_ = Differences(before_, now);
  only_numbers_ = HasSubstance();
  reordered_ = differences_.empty() && before_ != now;
}

std::size_t UiChange::Substance() const {
  return std::ranges::count_if(differences_,
                               [](const auto& entry) { return !IsNotice(entry.first); });
}

Facts UiChange::Added() const {
  Facts added;
  for (const auto& [fact, count] : differences_) {
    if (count > 0) added.push_back(fact);
  }
  return added;
}

std::size_t UiChange::CountRemaining(const Facts& now) const {
  const std::map<std::string, int> present =
      only_numbers_ ? Differences(before_, WithoutTimes(now))
                    : Differences(WithoutNumbers(before_), WithoutNumbers(WithoutTimes(now)));
  return std::count_if(differences_.begin(), differences_.end(), [&](const auto& entry) {
    const auto found = present.find(entry.first);
    return !IsNotice(entry.first) && found != present.end() &&
           (found->second > 0) == (entry.second > 0);
  });
}

}  // namespace toolsweep
