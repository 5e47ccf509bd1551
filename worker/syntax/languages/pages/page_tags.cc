// Tags as they are written, and Blade's components.
#include <algorithm>
#include <set>
#include <utility>

#include "support/text.h"
#include "worker/syntax/languages/pages/page_renderer.h"
#include "worker/syntax/lowering.h"

namespace toolsweep {
namespace {

/// Data blocks, import maps and templates also live in <script>.
bool HoldsScriptCode(const Piece& script) {
  const std::string_view type = script.Text("type");
  return type.empty() || type == "module" || type.ends_with("script");
}

/// How many blocks that were opened inside the tag are still open at each offset, asked in order.
class OpenBlockCounter {
 public:
  explicit OpenBlockCounter(std::span<const Island> islands) : rest_(islands) {}

  int At(std::uint32_t offset) {
    for (; !rest_.empty() && rest_.front().span.end <= offset; rest_ = rest_.subspan(1)) {
      if (rest_.front().role == Island::Role::kOpen) ++open_;
      if (rest_.front().role == Island::Role::kClose) --open_;
    }
    return open_;
  }

 private:
  std::span<const Island> rest_;
  int open_ = 0;
};

bool IsBladeComponentTag(std::string_view tag) {
  return tag.starts_with("x-") || Contains(tag, ":");
}

/// A component from a package, or a custom element, is taken for the control that it is named
/// after.
void BecomeNamesake(Piece& element) {
  static const std::set<std::string_view> kInputs = {"input",      "autocomplete", "picker",
                                                     "datepicker", "editor",       "combobox"};
  const std::string noun = element.name.substr(element.name.find_last_of("-.:") + 1);
  const bool is_component = IsBladeComponentTag(element.name);
  for (const char* attribute : {"name", "placeholder"}) {
    const Datum* passed = element.Find(std::string("input-") + attribute);
    if (passed != nullptr && element.Find(attribute) == nullptr)
      element.Set(attribute, Datum(*passed));
  }
  if (!is_component && element.Find("name") == nullptr) return;
  if (noun == "checkbox" || noun == "toggle" || noun == "switch") {
    element.name = "input";
    element.Set("type", "checkbox");
  } else if (kInputs.contains(noun)) {
    element.name = "input";
  } else if (noun == "select" || noun == "textarea" ||
             (is_component && (noun == "button" || noun == "form" || noun == "option"))) {
    element.name = noun;
  }
}

}  // namespace

void SetOptions(Piece& element, const Datum& options) {
  for (const Datum& option : options.entries) {
    const bool is_group = option.key == "data" || option.key == "aria";
    for (const Datum& inner : is_group ? std::span(option.entries) : std::span<const Datum>()) {
      element.Set(option.key + "-" + ReplaceAll(inner.key, "_", "-"), inner);
    }
    const bool is_flag =
        option.key == "disabled" || option.key == "readonly" || option.key == "required";
    const bool is_unset = option.text == "false" || (is_flag && !option.Is(Datum::Kind::kText));
    if (is_unset || option.key.empty() || option.Is(Datum::Kind::kMap)) continue;
    Datum value = option;
    value.passed_at = std::min(option.passed_at, options.passed_at);
    element.Set(option.key, std::move(value));
  }
  element.places.insert(element.places.end(), options.places.begin(), options.places.end());
}

void PageRenderer::ReadAttributes(const MarkupNode& node, const TemplateScope& scope,
                                  Piece& element) {
  static const std::set<std::string_view> kFlags = {"disabled", "readonly", "required", "hidden"};
  const PageTemplate& source = *scope.use->source;
  OpenBlockCounter blocks(IslandsIn(source.islands, node.span));
  for (const MarkupAttribute& written : node.attributes) {
    if (const std::span<const Island> islands = IslandsIn(source.islands, written.name);
        !islands.empty()) {
      SetOptions(element, Evaluate(source.DirectiveAt(islands.front().span.begin).term, scope));
      continue;
    }
    PieceAttribute attribute{AsciiLower(source.Slice(written.name)), TextDatum(""),
                             written.value.has_value()};
    if (kFlags.contains(attribute.name) && blocks.At(written.span.begin) > 0) continue;
    if (written.value && attribute.name.starts_with(':') && IsBladeComponentTag(element.name)) {
      attribute.name.erase(0, 1);
      attribute.value = Evaluate(ReadTerm(source.Slice(*written.value), Tongue::kPhp), scope);
      if (kFlags.contains(attribute.name) && attribute.value.text != "true") continue;
    } else if (written.value) {
      attribute.value = EvaluateSpan(*written.value, scope);
    }
    attribute.value.use = scope.use;
    attribute.value.span = written.value.value_or(Span{written.span.end, written.span.end});
    // The browser ignores the case of these.
    if (attribute.name == "type" || attribute.name == "autocomplete")
      attribute.value.text = AsciiLower(attribute.value.text);
    element.attributes.push_back(std::move(attribute));
  }
}

bool PageRenderer::RenderComponent(const MarkupNode& node, Piece& tag, TemplateScope& scope,
                                   Pieces& out) {
  const std::string_view path = site_->ComponentOfTag(tag.name, scope.use->source->path);
  if (path.empty() || !MayGoDeeper(scope)) return false;
  TemplateScope& inner = Use(Load(path), &scope, node.span, kWholeTemplate);
  Datum attributes{.kind = Datum::Kind::kMap, .places = std::move(tag.places)};
  for (PieceAttribute& attribute : tag.attributes) {
    Datum& value =
        attributes.entries.emplace_back(Pass(std::move(attribute.value), scope, inner, false));
    value.key = attribute.name;
    std::string variable = ComponentName(attribute.name);
    if (!variable.empty()) variable[0] = attribute.name[0];
    inner.variables[variable] = value;
  }
  inner.variables["attributes"] = std::move(attributes);
  // A named slot stays among the content, which is where its controls matter.
  const bool shows_slot = Contains(inner.use->source->text, "$slot");
  if (shows_slot) GiveSlot(&node.children, scope, inner);
  RenderTemplate(inner, out);
  if (!shows_slot) RenderNodes(node.children, scope, out);
  return true;
}

void PageRenderer::RenderElement(const MarkupNode& node, TemplateScope& scope, Pieces& out) {
  Piece element{
      .use = scope.use, .span = node.span, .name = AsciiLower(scope.use->source->Slice(node.head))};
  if (element.name == "style") return;
  element.places = {{scope.use, node.head.end}};
  ReadAttributes(node, scope, element);
  if (site_ != nullptr && IsBladeComponentTag(element.name) &&
      RenderComponent(node, element, scope, out))
    return;
  if (element.name.find_first_of("-:") != std::string::npos) BecomeNamesake(element);
  if (element.name == "script") {
    if (!node.children.empty() && element.Find("src") == nullptr && HoldsScriptCode(element)) {
      element.children.push_back(
          {Piece::Kind::kCode,
           scope.use,
           {node.children.front().span.begin, node.children.back().span.end}});
    }
  } else if (element.name == "form") {
    const FormState outer = std::exchange(form_, {true});
    RenderNodes(node.children, scope, element.children);
    form_ = outer;
  } else if (element.name == "template" &&
             (element.Find("x-for") != nullptr || element.Find("id") != nullptr)) {
    // A script stamps it out, as a rule once for each row.
    element.children.push_back({Piece::Kind::kLoop, scope.use, node.span, "item"});
    RenderNodes(node.children, scope, element.children.back().children);
  } else {
    RenderNodes(node.children, scope, element.children);
  }
  out.push_back(std::move(element));
}

}  // namespace toolsweep
