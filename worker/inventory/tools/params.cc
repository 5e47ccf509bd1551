#include "worker/inventory/tools/params.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/text.h"
#include "worker/inventory/tools/obstacles.h"

namespace toolsweep {
namespace {

/// Drops the words that only say how the value is kept: `searchInput`, `tempColumns`.
std::string WithoutWordsOfState(const std::string& variable) {
  static const RE2 kState(R"((?:temp|tmp|draft)([A-Z]\w+)|(\w+?)(?:Input(?:Value|Text)?|Draft))");
  static const NameSet kVague = "new is has as the user current value";
  std::string after;
  std::string before;
  if (!RE2::FullMatch(variable, kState, &after, &before)) return variable;
  const std::string rest =
      after.empty() ? before : AsciiLower(after.substr(0, 1)) + after.substr(1);
  return kVague.Has(rest) ? variable : rest;
}

std::string PlainNameOf(const Field& field) {
  if (!field.name.empty()) return field.param;
  if (field.type == Field::Type::kFile &&
      (field.param == "value" || HasWord(field.param, "input selector picker")))
    return "file";
  // A member is named by the app's data, which is as good a name as any.
  if (!BoundValueOf(field.input.element).Is(Syntax::kIdentifier)) return field.param;
  const Words shown = SplitWords(field.label);
  const Words variable = SplitWords(field.param);
  const bool page_agrees = !shown.empty() && shown == SplitWords(field.id);
  const bool is_part =
      std::search(variable.begin(), variable.end(), shown.begin(), shown.end()) != variable.end();
  if (page_agrees && is_part && shown != variable) return Join(shown, "_");
  return WithoutWordsOfState(field.param);
}

bool PicksRangeOfDates(const Action& action) {
  return std::ranges::any_of(action.control.path, [](const Placed& hop) {
    return HasWord(hop.element.text(), "range") ||
           AttributeOf(hop.element, "mode").first().text() == "range";
  });
}

bool ReceivesFiles(const Action& action) {
  static const NameSet kReceiving = "upload uploader dropzone drop dropped file_input file_picker";
  return HasWord(action.binding.event, kReceiving) ||
         std::ranges::any_of(action.control.path, [](const Placed& hop) {
           return HasWord(hop.element.text(), kReceiving);
         });
}

/// A drop zone or a calendar has no input that would tell what it takes.
void AddWhatWidgetTakes(const Action& action, std::string_view obstacle,
                        std::vector<Field>& fields) {
  if (obstacle == kNeedsFile && ReceivesFiles(action) &&
      std::ranges::count(fields, Field::Type::kFile, &Field::type) == 0 &&
      std::ranges::count(fields, "file", &Field::param) == 0) {
    fields.push_back({.param = "file", .type = Field::Type::kFile, .is_required = true});
  }
  if (obstacle != kNeedsCalendar || !fields.empty()) return;
  for (const std::string& name : PicksRangeOfDates(action) ? Words{"from", "to"} : Words{"date"})
    fields.push_back({.param = name, .is_required = true, .format = "date"});
}

/// Else the drive would type the row's key into the field.
void YieldKeyToRow(std::vector<Field>& fields, Json& drive) {
  const auto field = std::ranges::find(fields, "key", &Field::param);
  if (field == fields.end()) return;
  field->param = "key_field";
  if (drive.is_null()) return;
  for (Json& entry : drive["fields"]) {
    if (entry["param"] == "key") entry["param"] = field->param;
  }
}

}  // namespace

void NameParamsPlainly(std::vector<Field>& fields) {
  std::vector<std::string> names;
  names.reserve(fields.size());
  for (const Field& field : fields) names.push_back(PlainNameOf(field));
  for (std::size_t at = 0; at < fields.size(); ++at) {
    const std::string& name = names[at];
    if (std::ranges::count(names, name) == 1 &&
        std::ranges::count(fields, name, &Field::param) == 0)
      fields[at].param = name;
  }
}

std::vector<Field> ParamsOfTool(const Action& action, Wiring& wiring) {
  std::vector<Field> fields = action.fields;
  if (wiring.drive.is_null()) {
    AddWhatWidgetTakes(action, wiring.unwired, fields);
  } else {
    std::erase_if(fields, [](const Field& field) { return field.type == Field::Type::kFile; });
  }
  if (wiring.is_row) YieldKeyToRow(fields, wiring.drive);
  return fields;
}

std::string FilterOfRow(const Action& action) {
  static const NameSet kVague = "item option opt entry value filter element row";
  const Node callback = action.binding.node.Enclosing(Syntax::kFunction);
  if (!action.control.is_toggle || action.mutation != Mutation::kNone || !MapCallOf(callback))
    return {};
  const Node item = callback.first().first().first();
  const bool tells = item.Is(Syntax::kIdentifier) && item.text().size() > 2;
  return tells && !kVague.Has(item.text()) ? Join(SplitWords(item.text()), " ") : "";
}

}  // namespace toolsweep
