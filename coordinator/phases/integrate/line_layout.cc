#include "coordinator/phases/integrate/line_layout.h"

#include <re2/re2.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::string_view kLayoutSpace = " \t\r\n";

/// How many tokens a formatter or a person may have added on one side of the cut.
constexpr std::size_t kSpareTokens = 60;

/// One side of a cut, read away from it. The side before it is held reversed, so that one
/// alignment serves both.
class Side {
 public:
  Side(std::string_view text, bool reversed, std::size_t max_tokens) : text_(text) {
    if (reversed) std::reverse(text_.begin(), text_.end());
    std::size_t at = 0;
    while (tokens_.size() < max_tokens &&
           (at = text_.find_first_not_of(kLayoutSpace, at)) != std::string::npos) {
      std::size_t end = at + 1;
      while (IsNameByte(text_[at]) && end < text_.size() && IsNameByte(text_[end])) ++end;
      tokens_.emplace_back(std::exchange(at, end), end);
    }
  }

  std::size_t size() const { return tokens_.size(); }
  std::size_t Begin(std::size_t index) const { return tokens_[index].first; }
  std::size_t EndOfFirst(std::size_t count) const {
    return count == 0 ? 0 : tokens_[count - 1].second;
  }

  std::string_view Token(std::size_t index) const {
    const std::string_view token =
        std::string_view(text_).substr(Begin(index), EndOfFirst(index + 1) - Begin(index));
    return token == "'" ? "\"" : token;
  }

  bool LineEndsAfter(std::size_t count) const {
    const std::size_t next = text_.find_first_not_of(" \t\r", EndOfFirst(count));
    return next == std::string::npos || text_[next] == '\n';
  }

 private:
  std::string text_;
  std::vector<std::pair<std::size_t, std::size_t>> tokens_;
};

/// What lies between two tokens that are still there, as distances from the cut.
struct Gap {
  std::size_t was_near = 0;
  std::size_t was_far = 0;
  std::size_t near = 0;
  std::size_t far = 0;
};

struct Alignment {
  std::size_t distance = 0;
  std::vector<Gap> gaps;  ///< The outermost first, which ends where the line does.
};

/// Above the cost of the most that a formatter adds in one place, which is `{" "}`.
constexpr std::size_t kChangeCost = 5;

std::size_t CostOfAdding(std::string_view token) {
  return token.size() == 1 && Contains("(),{}\"", token) ? 1 : kChangeCost;
}

/// The cheapest changes that turn `was` into a start of `now` that ends a line.
Alignment AlignSides(const Side& was, const Side& now) {
  std::vector<std::vector<std::size_t>> cost(was.size() + 1,
                                             std::vector<std::size_t>(now.size() + 1));
  const auto same = [&](std::size_t i, std::size_t j) {
    return was.Token(i - 1) == now.Token(j - 1);
  };
  const auto by_adding = [&](std::size_t i, std::size_t j) {
    return cost[i][j - 1] + CostOfAdding(now.Token(j - 1));
  };
  for (std::size_t j = 1; j <= now.size(); ++j) cost[0][j] = by_adding(0, j);
  for (std::size_t i = 1; i <= was.size(); ++i) {
    cost[i][0] = i * kChangeCost;
    for (std::size_t j = 1; j <= now.size(); ++j) {
      cost[i][j] = std::min({cost[i - 1][j - 1] + (same(i, j) ? 0 : kChangeCost),
                             cost[i - 1][j] + kChangeCost, by_adding(i, j)});
    }
  }
  std::size_t i = was.size();
  std::size_t j = now.size();
  for (std::size_t end = now.size(); end-- > 0;) {
    if (now.LineEndsAfter(end) && cost[i][end] <= cost[i][j]) j = end;
  }

  Alignment alignment{cost[i][j], {{.was_far = was.EndOfFirst(i), .far = now.EndOfFirst(j)}}};
  // Matching from the outside in makes the inner of two parentheses the added one.
  while (i > 0 && j > 0) {
    if (same(i, j) && cost[i][j] == cost[i - 1][j - 1]) {
      alignment.gaps.back().was_near = was.EndOfFirst(i);
      alignment.gaps.back().near = now.EndOfFirst(j);
      alignment.gaps.push_back({.was_far = was.Begin(--i), .far = now.Begin(--j)});
    } else if (cost[i][j] == by_adding(i, j)) {
      --j;
    } else {
      j -= cost[i][j] == cost[i - 1][j] + kChangeCost ? 0 : 1;
      --i;
    }
  }
  return alignment;
}

std::string_view LeadingSpace(std::string_view text) {
  return text.substr(0, text.find_first_not_of(kLayoutSpace));
}

std::string_view TrailingSpace(std::string_view text) {
  return text.substr(text.find_last_not_of(kLayoutSpace) + 1);
}

/// `now` without the line breaks that `was` lacks. Nothing if it holds a line of someone's own.
std::optional<std::string> JoinGap(std::string_view was, std::string_view now) {
  static const RE2 only_layout(R"((?:[\s(),]|\{["'] ["']\})*)");
  if (!Contains(now, "\n")) return std::string(now);
  if (Trim(was).empty() && RE2::FullMatch(now, only_layout)) return std::string(was);
  if (Trim(now).empty()) return std::string(TrailingSpace(was));
  const bool breaks_before = Contains(LeadingSpace(now), "\n");
  const bool breaks_after = Contains(TrailingSpace(now), "\n");
  if (Contains(Trim(now), "\n") || (Trim(was).empty() && breaks_before && breaks_after)) {
    return std::nullopt;
  }
  return std::string(LeadingSpace(breaks_before ? was : now))
      .append(Trim(now))
      .append(TrailingSpace(breaks_after ? was : now));
}

long OpenParentheses(std::string_view text) {
  return std::count(text.begin(), text.end(), '(') - std::count(text.begin(), text.end(), ')');
}

/// Collects the joins of one line, and drops them all if one of them is unsafe.
class Joiner {
 public:
  explicit Joiner(std::string_view text) : text_(text) {}

  void Add(std::string_view was, std::size_t begin, std::size_t end) {
    const std::string_view now = text_.substr(begin, end - begin);
    std::optional<std::string> joined = JoinGap(was, now);
    if (joined == now) return;
    safe_ = safe_ && joined;
    if (!safe_) return;
    if (joined->empty() && begin > 0 && end < text_.size() && IsNameByte(text_[begin - 1]) &&
        IsNameByte(text_[end])) {
      joined = " ";
    }
    dropped_open_ += OpenParentheses(now) - OpenParentheses(*joined);
    joins_.push_back({begin, end, std::move(*joined)});
  }

  std::vector<Replacement> Finish(std::size_t begin, std::size_t end) {
    static const RE2 comment_inside(R"((?:^|\s)//.*\n)");
    // The parenthesis that closes around an element at the end of its line is past that line.
    const std::size_t next = text_.find_first_not_of(kLayoutSpace, end);
    if (dropped_open_ == 1 && next != std::string_view::npos && text_[next] == ')') {
      Add("", end, next + 1);
    }
    const bool safe = safe_ && dropped_open_ == 0 &&
                      !RE2::PartialMatch(text_.substr(begin, end - begin), comment_inside);
    return safe ? std::move(joins_) : std::vector<Replacement>();
  }

 private:
  std::string_view text_;
  std::vector<Replacement> joins_;
  long dropped_open_ = 0;
  bool safe_ = true;
};

Alignment AlignWithText(std::string_view was, std::string_view now, bool reversed) {
  // Each token may have come to stand on a deeply indented line of its own.
  constexpr std::size_t kBytesPerToken = 200;
  const Side old(was, reversed, was.size());
  const std::size_t tokens = old.size() + kSpareTokens;
  const std::size_t bytes = std::min(now.size(), was.size() + tokens * kBytesPerToken);
  return AlignSides(old, {now.substr(reversed ? now.size() - bytes : 0, bytes), reversed, tokens});
}

}  // namespace

bool IsNameByte(char byte) {
  return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_' || byte == '-' ||
         byte == '$' || (byte & 0x80) != 0;
}

FoundLine FindLine(std::string_view text, std::size_t cut, const CutLine& line) {
  const Alignment left = AlignWithText(line.before, text.substr(0, cut), true);
  const Alignment right = AlignWithText(line.after, text.substr(cut), false);
  const auto was_before = [&](const Gap& gap) {
    return line.before.substr(line.before.size() - gap.was_far, gap.was_far - gap.was_near);
  };
  const auto was_after = [&](const Gap& gap) {
    return line.after.substr(gap.was_near, gap.was_far - gap.was_near);
  };

  Joiner joiner(text);
  for (auto gap = left.gaps.begin(); gap + 1 != left.gaps.end(); ++gap) {
    joiner.Add(was_before(*gap), cut - gap->far, cut - gap->near);
  }
  joiner.Add(was_before(left.gaps.back()) + was_after(right.gaps.back()),
             cut - left.gaps.back().far, cut + right.gaps.back().far);
  for (auto gap = right.gaps.rbegin() + 1; gap != right.gaps.rend(); ++gap) {
    joiner.Add(was_after(*gap), cut + gap->near, cut + gap->far);
  }
  FoundLine found{cut - left.gaps.front().far, cut + right.gaps.front().far,
                  left.distance + right.distance};
  found.joins = joiner.Finish(found.begin, found.end);
  return found;
}

}  // namespace toolsweep
