// The fields of Rails' form builders, and the helpers that end in `_tag`.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "support/text.h"
#include "worker/syntax/languages/pages/helper_controls.h"
#include "worker/syntax/languages/pages/rails_helpers.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

/// Empty if the helper makes no field.
std::string_view TypeOfRailsField(std::string_view helper) {
  static const std::map<std::string_view, std::string_view> kTypes = {
      {"text_area", "textarea"},
      {"textarea", "textarea"},
      {"rich_text_area", "textarea"},
      {"rich_textarea", "textarea"},
      {"check_box", "checkbox"},
      {"checkbox", "checkbox"},
      {"toggle", "checkbox"},
      {"radio_button", "radio"},
      {"phone_field", "tel"},
      {"input", "text"},
      {"input_field", "text"},
      {"association", "select"},
      {"collection_radio_buttons", "select"}};
  static const std::set<std::string_view> kInputs = {"email",  "password", "number", "date", "url",
                                                     "hidden", "file",     "search", "range"};
  if (const auto known = kTypes.find(helper); known != kTypes.end()) return known->second;
  if (helper.ends_with("select")) return "select";
  if (!helper.ends_with("_field")) return {};
  const auto input = kInputs.find(helper.substr(0, helper.rfind('_')));
  return input == kInputs.end() ? "text" : *input;
}

/// Simple Form's `input` chooses its control by `as:`, or by the attribute's name.
std::string_view TypeOfSimpleInput(const Datum& name, const Datum& options) {
  static const std::map<std::string_view, std::string_view> kTypes = {
      {"boolean", "checkbox"}, {"text", "textarea"},    {"hidden", "hidden"},
      {"file", "file"},        {"integer", "number"},   {"date", "date"},
      {"email", "email"},      {"password", "password"}};
  const Datum* as = options.Find("as");
  if (const auto known = kTypes.find(as != nullptr ? as->text : ""); known != kTypes.end())
    return known->second;
  if (options.Find("collection") != nullptr) return "select";
  return Contains(name.text, "password") ? "password" : "text";
}

class RailsFieldRenderer {
 public:
  RailsFieldRenderer(PageRenderer& renderer, const HelperCall& call, Datum builder)
      : renderer_(renderer),
        call_(call),
        builder_(std::move(builder)),
        options_(RubyOptionsOf(renderer, call, call.term())) {}

  bool Render(std::string_view helper) {
    if (helper == "submit" || helper == "button") {
      AddButton(helper);
    } else if (helper == "label") {
      AddLabel();
    } else if (helper.ends_with("fields_for") && call_.content != nullptr) {
      TemplateScope& inner = renderer_.Inside(call_.scope);
      for (const std::string& name : call_.directive.names)
        inner.variables[name] = {Datum::Kind::kBuilder, "nested"};
      renderer_.RenderNodes(*call_.content, inner, call_.out);
    } else if (const std::string_view type = TypeOfRailsField(helper);
               !type.empty() && call_.term().At(0)) {
      AddField(helper.starts_with("input") ? TypeOfSimpleInput(Argument(0), options_) : type);
    } else {
      return false;
    }
    return true;
  }

 private:
  Datum Argument(std::size_t position) {
    return renderer_.Evaluate(call_.term().At(position), call_.scope);
  }
  Datum IdOfField() {
    return JoinData({TextDatum(builder_.text.empty() ? "" : builder_.text + "_"), Argument(0)});
  }

  void AddButton(std::string_view helper) {
    Piece& button = call_.Add("button");
    button.Set("type", "submit");
    SetOptions(button, options_);
    // Simple Form has `f.button :submit, "Save"`.
    const std::size_t words = helper == "button" && call_.term().At(0).text == "submit" ? 1 : 0;
    if (call_.content != nullptr)
      renderer_.RenderNodes(*call_.content, call_.scope, button.children);
    AddWords(button, Argument(words));
    AllowRubyMarker(call_, button, call_.content != nullptr ? 0 : words + 1,
                    MarkingPlace::Style::kOption);
  }

  void AddLabel() {
    Piece& label = call_.Add("label");
    label.Set("for", IdOfField());
    if (call_.content != nullptr)
      return renderer_.RenderNodes(*call_.content, call_.scope, label.children);
    AddWords(label,
             call_.term().At(1) ? Argument(1) : TextDatum(LabelOfFieldName(Argument(0).text)));
  }

  void AddField(std::string_view type) {
    const Datum name = Argument(0);
    const bool is_scoped = !builder_.text.empty();
    Piece& control = AddControl(
        call_, type,
        is_scoped ? JoinData({TextDatum(builder_.text + "["), name, TextDatum("]")}) : name);
    control.Set("id", IdOfField());
    // The name around it is that of the record's class, which the template does not show.
    if (is_scoped && name.Is(Datum::Kind::kText) && LeadingWord(name.text) == name.text) {
      control.Set(note::kSelector, fmt::format(R"([name$="[{}]"]:not([type=hidden]))", name.text));
    }
    if (type == "radio" || (type == "hidden" && !is_scoped)) control.Set("value", Argument(1));
    if (type == "select") {
      const Term& choices = call_.term().Given("collection", 1);
      AddOptions(control,
                 renderer_.Evaluate(choices.text == "options_for_select" ? choices.At(0) : choices,
                                    call_.scope),
                 false);
    }
    SetOptions(control, options_);
    if (const Datum* html = options_.Find("input_html")) SetOptions(control, *html);
  }

  PageRenderer& renderer_;
  const HelperCall& call_;
  Datum builder_;
  Datum options_;
};

}  // namespace

bool RenderRailsField(PageRenderer& renderer, const HelperCall& call) {
  static const std::set<std::string_view> kBuilders = {"f", "ff", "form", "builder", "fields"};
  const Term& term = call.term();
  if (!term.receiver()) {
    return term.text.ends_with("_tag") &&
           RailsFieldRenderer(renderer, call, {})
               .Render(std::string_view(term.text).substr(0, term.text.size() - 4));
  }
  Datum builder = renderer.Evaluate(term.receiver(), call.scope);
  if (!builder.Is(Datum::Kind::kBuilder) && !kBuilders.contains(term.receiver().text)) return false;
  if (!builder.Is(Datum::Kind::kBuilder)) builder.text = "record";
  return RailsFieldRenderer(renderer, call, std::move(builder)).Render(term.text);
}

}  // namespace toolsweep
