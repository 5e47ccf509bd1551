#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace toolsweep {

/// What a page shows, in order: "text:…" and "state:…", and "notice:…" for passing messages. Text
/// is in lower case, and the values of fields are left out.
using Facts = std::vector<std::string>;

/// A page at one moment.
struct View {
  std::string url;
  Facts facts;
  std::string stored;  ///< Its web storage and cookies, for comparing only.

  /// Outside notices, which echo what was sent whether or not it was kept.
  bool Shows(std::string_view token) const;
};

/// How a page differs from what it was. Numbers count only if nothing else differs, since clocks
/// and timestamps change by themselves.
class UiChange {
 public:
  UiChange() = default;
  UiChange(const Facts& before, const Facts& after);

  bool empty() const { return differences_.empty() && !reordered_; }
  bool only_numbers() const { return only_numbers_; }

  /// Whether more changed than the notices.
  bool HasSubstance() const;

  /// Forgets the numbers that went on changing between `after` and `later`.
  void IgnoreTicking(const Facts& after, const Facts& later);

  /// How many of the differences, notices aside, are there in `now`.
  std::size_t CountRemaining(const Facts& now) const;

 private:
  Facts before_;
  std::map<std::string, int> differences_;  ///< How many more of each fact there are than before.
  bool only_numbers_ = false;
  bool reordered_ = false;
};

}  // namespace toolsweep
