#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace toolsweep {

/// What a page shows, in order: "text:…" and "state:…", and "notice:…" for passing messages. Text
/// is in lower case. The values of fields are left out, and so is what changes by itself.
using Facts = std::vector<std::string>;

/// A page at one moment.
struct View {
  std::string url;
  Facts facts;
  std::string stored;    ///< Its web storage, databases and cookies, for comparing only.
  bool rejects = false;  ///< A field is marked as invalid.

  /// Outside notices, which echo what was sent whether or not it was kept.
  bool Shows(std::string_view token) const;

  bool IsBlank() const;
};

/// How a page differs from what it was. Numbers count only if nothing else differs, and times such
/// as "5 minutes ago" never do.
class UiChange {
 public:
  UiChange() = default;
  UiChange(const Facts& before, const Facts& after);

  bool empty() const { return differences_.empty() && !reordered_; }
  bool only_numbers() const { return only_numbers_; }

  /// Whether more changed than the notices.
  bool HasSubstance() const { return Substance() > 0; }

  /// How many differences there are, notices aside, and how many of those are there in `now`.
  std::size_t Substance() const;
  std::size_t CountRemaining(const Facts& now) const;

  /// The facts that there are more of than before.
  Facts Added() const;

 private:
  Facts before_;
  std::map<std::string, int> differences_;  ///< How many more of each fact there are than before.
  bool only_numbers_ = false;
  bool reordered_ = false;
};

}  // namespace toolsweep
