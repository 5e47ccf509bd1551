#include "worker/syntax/languages/pages/helper_controls.h"

#include <re2/re2.h>

#include <utility>

#include "support/text.h"

namespace toolsweep {

Piece& AddControl(const HelperCall& call, std::string_view type, Datum name) {
  Piece& control = call.Add(type == "select" || type == "textarea" ? type : "input");
  if (control.IsTag("input")) control.Set("type", type);
  control.Set("name", std::move(name));
  return control;
}

void AddOptions(Piece& select, const Datum& choices, bool keys_are_values) {
  Pieces options;
  for (const Datum& choice : choices.entries) {
    const Datum& given = choice.entries.size() > 1 ? choice.entries[1] : choice;
    const bool is_by_key = keys_are_values && !choice.key.empty();
    if (!is_by_key && !given.Is(Datum::Kind::kText)) return;
    options.push_back({.use = select.use, .span = select.span, .name = "option"});
    options.back().Set("value", is_by_key ? choice.key : given.text);
  }
  select.children = std::move(options);
}

void AddWords(Piece& element, Datum words) {
  // `icon("trash") + " Delete"`
  static const RE2 kLeadingUnknowns(R"(^(?:\s*:\w+)+\s+)");
  if (words.Is(Datum::Kind::kPattern)) RE2::Replace(&words.text, kLeadingUnknowns, "");
  element.children.push_back(
      {Piece::Kind::kValue, element.use, element.span, "", std::move(words)});
}

void SetFormMethod(Piece& form, std::string_view method) {
  const std::string lower = AsciiLower(method);
  form.Set("method", lower == "get" ? "get" : "post");
  if (lower == "get" || lower == "post" || lower.empty()) return;
  Piece& field =
      form.children.emplace_back(Piece{.use = form.use, .span = form.span, .name = "input"});
  field.Set("type", "hidden");
  field.Set("name", "_method");
  field.Set("value", lower);
}

}  // namespace toolsweep
