#include "coordinator/phases/integrate/undo.h"

#include <re2/re2.h>

#include <algorithm>
#include <optional>

#include "coordinator/phases/integrate/line_layout.h"
#include "support/json.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

struct Stretch {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Where `wanted` ends if it starts at `at`, layout, semicolons and the kind of quotes aside.
std::size_t EndOfLooseMatch(std::string_view text, std::size_t at, std::string_view wanted) {
  constexpr std::string_view kIgnored = " \t\r\n;";
  const auto plain = [](char byte) { return byte == '\'' ? '"' : byte; };
  for (char byte : wanted) {
    if (kIgnored.find(byte) != kNowhere) continue;
    at = text.find_first_not_of(kIgnored, at);
    if (at == kNowhere || plain(text[at++]) != plain(byte)) return kNowhere;
  }
  if (at < text.size() && IsNameByte(text[at]) && IsNameByte(text[at - 1])) return kNowhere;
  const bool is_statement = wanted.ends_with(';') || wanted.starts_with("import ");
  return is_statement && text.substr(at).starts_with(';') ? at + 1 : at;
}

std::size_t EndOfAttributeValue(std::string_view text, std::size_t at) {
  if (text.substr(at).starts_with(']')) ++at;
  if (!text.substr(at).starts_with('=') || ++at == text.size()) return at;
  if (text[at] == '"' || text[at] == '\'') return text.find(text[at], at + 1) + 1;
  int depth = 0;
  for (; at < text.size(); ++at) {
    depth += text[at] == '{' ? 1 : text[at] == '}' ? -1 : 0;
    if (depth == 0) return text[at] == '}' ? at + 1 : text.find_first_of(" \t\r\n>", at);
  }
  return kNowhere;
}

/// By name, since a person may have renamed the variable in its value.
std::vector<Stretch> FindMarkers(std::string_view text, const std::string& name,
                                 std::string_view attribute) {
  static const RE2 binding(R"((?:\[?[\w-]*[:.])?)");
  std::vector<Stretch> found;
  for (std::size_t at = 0; (at = text.find(name, at)) != kNowhere; at += name.size()) {
    const std::size_t name_end = at + name.size();
    const std::size_t begin = text.find_last_of(" \t\r\n", at) + 1;
    if (!RE2::FullMatch(text.substr(begin, at - begin), binding) ||
        (name_end < text.size() && IsNameByte(text[name_end]))) {
      continue;
    }
    std::size_t end = Contains(attribute, "=") ? EndOfLooseMatch(text, begin, attribute) : kNowhere;
    if (end == kNowhere) end = EndOfAttributeValue(text, name_end);
    if (end != kNowhere && end >= name_end) found.push_back({begin, end});
  }
  return found;
}

std::vector<Stretch> FindEdit(std::string_view text, const Json& edit) {
  const std::string wanted(Trim(StringAt(edit, "text")));
  if (const std::string name = MarkerOf(edit); !name.empty())
    return FindMarkers(text, name, wanted);
  std::vector<Stretch> found;
  for (std::size_t at = 0; !wanted.empty() && (at = text.find(wanted[0], at)) != kNowhere; ++at) {
    const bool inside_name =
        at > 0 && IsNameByte(text[at - 1]) && IsNameByte(text[at]) && at != ByteOrderMarkSize(text);
    const std::size_t end = inside_name ? kNowhere : EndOfLooseMatch(text, at, wanted);
    if (end != kNowhere) found.push_back({at, end});
  }
  return found;
}

std::optional<CutLine> LineOfEdit(const Json& edit) {
  const std::vector<std::string> parts = StringsAt(edit, "line");
  if (parts.size() != 2 || parts[0].size() + parts[1].size() > kMaxRecordedLine) return {};
  return CutLine{parts[0], parts[1]};
}

std::size_t BeforeBlanks(std::string_view text, std::size_t at) {
  return text.substr(0, at).find_last_not_of(" \t") + 1;
}

std::size_t AfterBlanks(std::string_view text, std::size_t at) {
  return std::min(text.find_first_not_of(" \t", at), text.size());
}

/// Back over up to `count` line ends, and the indentation after each.
std::size_t BeforeLineEnds(std::string_view text, std::size_t at, long count) {
  for (; count > 0; --count) {
    const std::string_view head = text.substr(0, BeforeBlanks(text, at));
    if (!head.ends_with('\n')) break;
    at = head.size() - (head.ends_with("\r\n") ? 2 : 1);
  }
  return at;
}

std::size_t AfterLineEnds(std::string_view text, std::size_t at, long count) {
  for (; count > 0; --count) {
    const std::size_t next = text.find_first_not_of(" \t\r", at);
    if (next == kNowhere || text[next] != '\n') break;
    at = next + 1;
  }
  return at;
}

/// `found` together with the white space that came with the edit, or that a formatter made of it.
Stretch WithItsSpace(std::string_view text, Stretch found, const Json& edit) {
  const std::string inserted = StringAt(edit, "text");
  const std::string lead = inserted.substr(0, inserted.find_first_not_of(" \t\r\n"));
  const std::string trail = inserted.substr(inserted.find_last_not_of(" \t\r\n") + 1);
  const auto line_ends = [](std::string_view space) {
    return std::count(space.begin(), space.end(), '\n');
  };
  Stretch whole = {BeforeLineEnds(text, found.begin, line_ends(lead)),
                   AfterLineEnds(text, found.end, line_ends(trail))};
  const std::optional<CutLine> line = LineOfEdit(edit);
  if (line_ends(lead) + line_ends(trail) == 0 && !(line && line->before.empty())) {
    whole.begin = BeforeLineEnds(text, found.begin, 1);
    if (whole.begin != found.begin && AfterLineEnds(text, found.end, 1) == found.end) {
      return {found.begin, AfterBlanks(text, found.end)};
    }
  }
  // A formatter that sorts imports may have made ours the first line.
  const std::string_view head = text.substr(0, found.begin);
  if (line_ends(lead) > line_ends(trail) && head.size() == ByteOrderMarkSize(head)) {
    whole.end = AfterLineEnds(text, found.end, 1);
  }
  if (whole.begin == found.begin) {
    whole.begin -= std::min(lead.size(), found.begin - BeforeBlanks(text, found.begin));
  }
  const std::size_t blanks = trail.size() - BeforeBlanks(trail, trail.size());
  whole.end += std::min(blanks, AfterBlanks(text, whole.end) - whole.end);

  // What was added to a file without a last line end must not pull a later addition up.
  if (line && line->after.empty() && !line->before.empty() && whole.end < text.size() &&
      line_ends(trail) == 1) {
    whole.end = found.end;
  }
  return whole;
}

/// A text, and places in it that move along as it is edited.
class Undoing {
 public:
  Undoing(std::string text, std::vector<std::size_t> places)
      : text_(std::move(text)), places_(std::move(places)) {}

  void TakeOut(const EditRecords& going, const EditRecords& staying) {
    std::vector<std::pair<std::size_t, const Json*>> cuts;
    for (const Json& edit : going) {
      const std::vector<Stretch> found = Occurrences(edit);
      for (auto one = found.rbegin(); one != found.rend(); ++one) {
        const Stretch whole = WithItsSpace(text_, *one, edit);
        Replace({whole.begin, whole.end});
        places_.push_back(whole.begin);
        if (!Contains(StringAt(edit, "text"), "\n")) cuts.emplace_back(places_.size() - 1, &edit);
      }
    }
    for (const auto& [place, edit] : cuts) RestoreLine(places_[place], *edit, staying);
  }

  const std::string& text() const { return text_; }
  std::size_t place(std::size_t index) const { return places_[index]; }

 private:
  /// A marker goes wherever it was copied to. Other text may be written more than once, and ours
  /// is the one in the recorded line, or of several such the next after the last edit.
  std::vector<Stretch> Occurrences(const Json& edit) const {
    std::vector<Stretch> found = FindEdit(text_, edit);
    if (found.size() <= 1 || !MarkerOf(edit).empty()) return found;
    const auto rank = [&](const Stretch& one) {
      const std::string without = std::string(text_).erase(one.begin, one.end - one.begin);
      const CutLine line = LineOfEdit(edit).value_or(CutLine());
      return std::pair(FindLine(without, one.begin, line).distance,
                       !places_.empty() && one.begin < places_.back());
    };
    return {*std::min_element(found.begin(), found.end(), [&](const Stretch& a, const Stretch& b) {
      return rank(a) < rank(b);
    })};
  }

  void RestoreLine(std::size_t cut, const Json& edit, const EditRecords& staying) {
    const std::optional<CutLine> line = LineOfEdit(edit);
    if (!line) return;
    const FoundLine found = FindLine(text_, cut, *line);
    const std::string now = text_.substr(found.begin, found.end - found.begin);
    EditRecords left;
    std::copy_if(staying.begin(), staying.end(), std::back_inserter(left),
                 [&](const Json& other) { return HoldsEdit(now, other); });
    if (left.empty()) {
      for (auto join = found.joins.rbegin(); join != found.joins.rend(); ++join) Replace(*join);
    }
    // A comment that we put above the line goes with the last insertion that called for it.
    const std::string comment = StringAt(edit, "above");
    const std::string_view head = std::string_view(text_).substr(0, found.begin);
    const std::string_view above = head.substr(0, head.find_last_not_of(" \t\r\n") + 1);
    if (!comment.empty() && above.ends_with(comment) &&
        std::none_of(left.begin(), left.end(),
                     [](const Json& one) { return one.contains("above"); })) {
      Replace({above.size() - comment.size(), found.begin});
    }
  }

  void Replace(const Replacement& change) {
    text_.replace(change.begin, change.end - change.begin, change.text);
    for (std::size_t& place : places_) {
      if (place <= change.begin) continue;
      place = std::max(place, change.end) - (change.end - change.begin) + change.text.size();
    }
  }

  std::string text_;
  std::vector<std::size_t> places_;
};

}  // namespace

bool HoldsEdit(std::string_view content, const Json& edit) {
  return !FindEdit(content, edit).empty();
}

std::string TakeOut(std::string content, const EditRecords& going, const EditRecords& staying) {
  Undoing undoing(std::move(content), {});
  undoing.TakeOut(going, staying);
  return undoing.text();
}

std::optional<std::string> WithoutEdits(const std::optional<std::string>& content,
                                        const EditRecords& going, const EditRecords& staying) {
  if (!content) return std::nullopt;
  std::string rest = TakeOut(*content, going, staying);
  const bool created = std::any_of(going.begin(), going.end(),
                                   [](const Json& edit) { return IsTrue(edit, "created"); });
  return created && Trim(rest).empty() ? std::nullopt : std::optional(std::move(rest));
}

Json LineBeforeEdits(std::string content, const EditRecords& made, std::size_t offset) {
  Undoing undoing(std::move(content), {offset});
  undoing.TakeOut(made, {});
  const std::string_view head = std::string_view(undoing.text()).substr(0, undoing.place(0));
  const std::string_view tail = std::string_view(undoing.text()).substr(head.size());
  const std::string_view before = head.substr(head.rfind('\n') + 1);
  const std::string_view after = tail.substr(0, tail.find_first_of("\r\n"));
  if (before.size() + after.size() > kMaxRecordedLine) return nullptr;
  return Json::array({before.substr(AfterBlanks(before, 0)), after});
}

}  // namespace toolsweep
