#include "coordinator/phases/crawl/recognition.h"

#include <re2/re2.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "support/json.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// A caption leaves out what is data, as the name in "Star {name}" or the count in "Like (3)".
bool SaysCaption(const Json& control, const std::string& caption, bool has_data) {
  static const RE2 counts(R"([\d()\s]+)");
  const auto plain = [](std::string text) {
    RE2::GlobalReplace(&text, counts, "");
    return text;
  };
  const std::string wanted = plain(FoldCaption(caption));
  return !wanted.empty() &&
         std::ranges::any_of(StringsAt(control, "names"), [&](const std::string& name) {
           return has_data ? Contains(plain(name), wanted) : plain(name) == wanted;
         });
}

/// How many of the drive's fields can be told by words, and how many of those the control has.
std::pair<int, int> CountFields(const Json& drive, const Json& control) {
  int known = 0;
  int present = 0;
  for (const Json& locator : Member(drive, "fields")) {
    std::vector<std::string> keys;
    for (const char* key : {"name", "id", "label", "placeholder"}) {
      if (locator.contains(key)) keys.push_back(FoldCaption(StringAt(locator, key)));
    }
    const auto is_it = [&](const Json& field) {
      return std::find_first_of(field.begin(), field.end(), keys.begin(), keys.end()) !=
             field.end();
    };
    const Json& fields = Member(control, "fields");
    known += keys.empty() ? 0 : 1;
    present += std::any_of(fields.begin(), fields.end(), is_it) ? 1 : 0;
  }
  return {known, present};
}

/// A row's control may name its row, and a toggle may say "Unstar" for "Star".
bool MaySayMore(const Json& tool, const Json& control) {
  return StringAt(control, "kind") != "link" &&
         (IsRowTool(tool) || StringAt(Member(tool, "undo"), "kind") == "repeat");
}

bool IsOwnControl(const Json& tool, const Json& control, const std::string& caption,
                  bool has_data) {
  const Json& drive = Member(tool, "drive");
  const std::string commit = StringAt(drive, "commit", "click");
  const bool says_it = SaysCaption(control, caption, has_data);
  const auto [known, present] = CountFields(drive, control);
  if (commit == "click" || known == 0) return says_it;
  // Some fields show only once another has a value, and a button may be outside its form.
  return present == known ? says_it || commit != "submit" || caption.empty() || known > 1 ||
                                Member(control, "names").empty()
                          : says_it && present > 0;
}

}  // namespace

std::string FoldCaption(std::string_view caption) {
  static const RE2 spaces(R"(\s+)");
  static const RE2 marks("^ |[ *:]+$");
  const auto to_lower = [](utf8proc_int32_t code, void*) { return utf8proc_tolower(code); };
  utf8proc_uint8_t* lower = nullptr;
  const auto size =
      utf8proc_map_custom(reinterpret_cast<const utf8proc_uint8_t*>(caption.data()),
                          std::ssize(caption), &lower, UTF8PROC_COMPOSE, to_lower, nullptr);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(lower, std::free);
  std::string text(size < 0 ? caption : std::string_view(reinterpret_cast<char*>(lower), size));
  RE2::GlobalReplace(&text, spaces, " ");
  RE2::GlobalReplace(&text, marks, "");
  return text;
}

bool IsRowTool(const Json& tool) { return IsTrue(Member(tool, "drive"), "row"); }

int FullDepth(const Json& tool) {
  return static_cast<int>(Member(Member(tool, "drive"), "open").size()) + 1;
}

bool IsFirstOpener(const Json& tool, const Json& control) {
  const std::vector<std::string> captions = StringsAt(tool, "captions");
  return captions.size() > 1 && SaysCaption(control, captions.front(), MaySayMore(tool, control));
}

bool StartsWithCaption(const Json& tool, const Json& control) {
  const std::vector<std::string> captions = StringsAt(tool, "captions");
  const std::string start = captions.empty() ? "" : FoldCaption(captions.front());
  return !start.empty() &&
         std::ranges::any_of(StringsAt(control, "names"), [&](const std::string& name) {
           return name.starts_with(start + " ");
         });
}

int DepthOfControl(const Json& tool, const Json& control) {
  std::vector<std::string> captions = StringsAt(tool, "captions");
  captions.resize(FullDepth(tool));
  const bool has_data = MaySayMore(tool, control);
  if (IsOwnControl(tool, control, captions.back(), has_data)) return FullDepth(tool);
  for (int depth = FullDepth(tool) - 1; depth > 0; --depth) {
    if (SaysCaption(control, captions[depth - 1], has_data)) return depth;
  }
  return 0;
}

}  // namespace toolsweep
