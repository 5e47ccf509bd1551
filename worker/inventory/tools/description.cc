#include "worker/inventory/tools/description.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "support/text.h"
#include "worker/inventory/elements/ui_text.h"
#include "worker/inventory/tools/subject.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxNamedFields = 6;
constexpr std::size_t kMaxFieldLabelBytes = 40;
constexpr std::size_t kMaxButtonLabelBytes = 45;
constexpr std::size_t kMaxPathSegments = 4;

/// "Remove ?" had a name in it that is only known on the page.
std::string QuotedAfterSpace(std::string text) {
  static const RE2 kGap(R"((\w)-? ([.?])( |$))");
  RE2::GlobalReplace(&text, kGap, R"(\1 …\2\3)");
  return text.empty() ? "" : fmt::format(" \"{}\"", text);
}

/// What stands in for a label: "uses the date dropdown". Empty unless the tag names a widget.
std::string WidgetOf(const Action& action) {
  static const NameSet kDragging = "drag drop dragend reorder";
  if (HasWord(action.binding.event, kDragging)) return "by drag and drop";
  const Node element = action.binding.node;
  if (!element.Is(Syntax::kElement) || IsHost(element)) return {};
  static const NameSet kWidgets =
      "checkbox combobox dialog dropdown editor form input menu modal picker select selection "
      "selector slider switch tabs toggle uploader";
  static const NameSet kCode = "base custom app";
  Words words = SplitWords(element.text());
  std::erase_if(words, [](const std::string& word) { return word.size() < 3 || kCode.Has(word); });
  words.erase(std::unique(words.begin(), words.end()), words.end());
  return words.size() > 1 && kWidgets.Has(words.back()) ? "uses the " + Join(words, " ") : "";
}

/// Where the verb is ours and not the app's, says what it means.
std::string_view MeaningOf(const Phrase& phrase) {
  return phrase.verb == "paginate" ? " Shows another page of the list." : "";
}

std::string SpokenField(const Field& field) {
  const bool has_label = !field.label.empty() && field.label.size() <= kMaxFieldLabelBytes;
  const std::string words = has_label ? field.label : Join(SplitWords(field.param), " ");
  return words.empty() ? field.param : words;
}

std::string FillingOf(const Action& action) {
  std::vector<std::string> names;
  for (const Field& field : action.fields) {
    std::string name = SpokenField(field);
    if (std::ranges::count(names, name) == 0) names.push_back(std::move(name));
  }
  if (names.size() > kMaxNamedFields) {
    const std::size_t more = names.size() - kMaxNamedFields;
    names.resize(kMaxNamedFields);
    names.push_back(Count(more, "more field"));
  }
  return names.empty() ? "" : "fills in " + Join(names, ", ");
}

/// What is left of "{from} - Till {to}", or the run-on text of a control that holds a dialog.
bool IsScraps(const Action& action) {
  if (action.label.find_first_of("-,:(") == 0) return true;
  if (action.control.commit != Commit::kClick || !ParseLabel(action.label).verb.empty())
    return false;
  const Node control = action.binding.node;
  if (IsDialog(control)) return false;
  for (Node node : control.subtree()) {
    if (IsDialog(node)) return true;
  }
  return false;
}

/// Empty if we know nothing of the control.
std::string HowItIsDone(const Action& action) {
  const std::string filling = FillingOf(action);
  const std::string first = filling.empty() ? "" : filling + " and ";
  const bool has_title =
      !action.title.empty() && action.title != action.label && !action.title.ends_with(':');
  const std::string place = has_title ? " in" + QuotedAfterSpace(action.title) : "";
  const std::string label = QuotedAfterSpace(action.label);
  // A dialog's whole question is no button's name.
  if (action.label.size() > kMaxButtonLabelBytes && !action.control.is_toggle)
    return fmt::format("{}confirms{}", first, label);
  if (action.control.commit == Commit::kEnter) return first + "presses Enter" + place;
  if (action.control.commit == Commit::kChange && !action.fields.empty()) {
    const Field& field = action.fields.front();
    if (field.type == Field::Type::kFile) return "takes a file" + place;
    const std::string name = SpokenField(field);
    if (std::string widget = WidgetOf(action); name == "value" && !widget.empty())
      return widget + place;
    return fmt::format("sets the{} field{}", name == "value" ? "" : QuotedAfterSpace(name), place);
  }
  if (action.control.is_toggle) return fmt::format("flips the{} switch{}", label, place);
  if (!label.empty() && !IsScraps(action)) return fmt::format("{}presses{}{}", first, label, place);
  if (action.control.commit == Commit::kSubmit)
    return fmt::format("{}submits the{} form", first, QuotedAfterSpace(action.title));
  return filling.empty() ? WidgetOf(action) : filling + place;
}

/// The sentence with which a dialog explains itself.
std::string ExplanationOf(Context& context, const Action& action) {
  static const NameSet kProps = "description content message subtitle";
  const bool concludes = action.control.commit == Commit::kSubmit ||
                         (!ParseLabel(action.label).verb.empty() && action.trace.Changes());
  for (Node dialog = concludes ? action.binding.node : Node(); dialog; dialog = dialog.parent()) {
    if (!IsDialog(dialog) || TagNoun(dialog) == "trigger") continue;
    std::string text = TextOfAttribute(context, {dialog}, kProps);
    for (Node node : dialog.subtree()) {
      const bool explains = IsDialog(node) && TagNoun(node) == "description";
      if (text.empty() && explains) text = TextOf(context, node, nullptr);
    }
    if (const std::size_t stop = text.find(". "); stop != std::string::npos) text.resize(stop + 1);
    if (Contains(text, " ")) return " The app says:" + QuotedAfterSpace(text);
  }
  return {};
}

/// " (PATCH …/issues/:id)"
std::string RequestOf(const Effect& effect) {
  const std::vector<std::string_view> segments = Split(effect.path, '/');
  if (!effect.Is(Effect::Kind::kWrite) || (segments.empty() && effect.name.empty())) return {};
  if (segments.empty()) return fmt::format(" ({})", effect.name);
  const bool is_cut = segments.size() > kMaxPathSegments;
  const auto first =
      segments.end() - (is_cut ? std::ptrdiff_t{kMaxPathSegments} : std::ssize(segments));
  const std::string path = (is_cut ? "…/" : "/") + Join({first, segments.end()}, "/");
  return fmt::format(" ({})", Trim(effect.method + " " + path));
}

std::string OutcomeOf(const Action& action) {
  if (action.mutation == Mutation::kNone) return "Changes no data.";
  if (action.mutation == Mutation::kClient) return "Changes data in this browser only.";
  const Effect* write = action.trace.Find(Effect::Kind::kWrite);
  if (write == nullptr) return "May change data on the server.";
  return fmt::format("Changes data on the server{}.", RequestOf(*write));
}

}  // namespace

std::string WhereItIs(Node node, const Phrase& phrase) {
  static const NameSet kCode =
      "root index component container content base route inner app main use";
  Words words = SplitWords(NameOfPlace(node));
  std::erase_if(words, [](const std::string& word) { return kCode.Has(word); });
  words.erase(std::unique(words.begin(), words.end()), words.end());
  const Words subject = SubjectAround(node);
  if (!subject.empty() && !HasNoun(words, subject.back()))
    words.insert(words.begin(), subject.begin(), subject.end());
  const auto is_known = [&](const std::string& word) {
    return word == phrase.verb || word == "form" || HasNoun(phrase.object, word);
  };
  if (std::all_of(words.begin(), words.end(), is_known)) return {};
  return fmt::format(" Part of: {}.", Join(words, " "));
}

std::string Spoken(const Phrase& phrase) {
  static const NameSet kAcronyms = "api url csv pdf png json sso qr rss ai 2fa ssh dns smtp";
  Words words = phrase.object;
  words.insert(words.begin(), phrase.verb);
  for (std::string& word : words) {
    if (!kAcronyms.Has(word)) continue;
    for (char& letter : word) letter = Capitalise({letter}).front();
  }
  return Capitalise(Join(words, " "));
}

std::string DescribeAction(Context& context, const Action& action, const Phrase& phrase,
                           bool is_row) {
  // The buttons of a pager repeat as rows do.
  const bool is_pager = is_row && phrase.verb == "paginate";
  const std::string how =
      is_pager ? "presses the pager's button that `key` names" : HowItIsDone(action);
  return fmt::format("{}{}{}{}.{}{}{} {}", Spoken(phrase), how.empty() ? "" : ": ", how,
                     is_row && !is_pager ? ", for the row that `key` names" : "", MeaningOf(phrase),
                     ExplanationOf(context, action), WhereItIs(action.binding.node, phrase),
                     OutcomeOf(action));
}

}  // namespace toolsweep
