#include <fmt/format.h>

#include "support/text.h"
#include "worker/inventory/tools/naming.h"

namespace toolsweep {
namespace {

std::string HowItIsDone(const Action& action) {
  const auto quoted = [](const std::string& text) {
    return text.empty() ? "" : fmt::format(" \"{}\"", text);
  };
  std::vector<std::string> fields;
  for (const Field& field : action.fields)
    fields.push_back(field.label.empty() ? field.param : field.label);
  const std::string filling =
      fields.empty() ? "" : fmt::format("fills in {} and ", Shorten(Join(fields, ", "), 120));
  const std::string place =
      action.title.empty() || action.title == action.label ? "" : " in" + quoted(action.title);
  switch (action.control.commit) {
    case Commit::kSubmit:
      return fmt::format("{}submits the{} form", filling,
                         quoted(action.title.empty() ? action.label : action.title));
    case Commit::kEnter:
      return filling + "presses Enter";
    case Commit::kChange:
      return fmt::format("sets the{} field{}", quoted(fields.front()), place);
    default:
      if (action.control.is_toggle)
        return fmt::format("flips the{} switch{}", quoted(action.label), place);
      if (action.label.empty())
        return fmt::format("{}uses the app's own control for it{}", filling, place);
      return fmt::format("{}presses{}{}", filling, quoted(action.label), place);
  }
}

}  // namespace

std::string DescribeAction(const Action& action, const Phrase& phrase, bool is_row) {
  Words words = phrase.object;
  words.insert(words.begin(), phrase.verb);
  static const NameSet kAcronyms = "api url csv pdf json sso qr rss ai";
  for (std::string& word : words) {
    if (!kAcronyms.Has(word)) continue;
    for (char& letter : word) letter = static_cast<char>(letter - 'a' + 'A');
  }
  const std::string_view outcome =
      action.mutation == Mutation::kServer   ? "Changes data on the server."
      : action.mutation == Mutation::kClient ? "Changes data in this browser only."
                                             : "Changes no data.";
  return fmt::format("{}: {}{}. {}", Capitalise(Join(words, " ")), HowItIsDone(action),
                     is_row ? " for the row that `key` names" : "", outcome);
}

}  // namespace toolsweep
