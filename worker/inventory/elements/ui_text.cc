#include "worker/inventory/elements/ui_text.h"

#include <re2/re2.h>

#include "support/text.h"
#include "worker/inventory/declarations.h"
#include "worker/inventory/elements/control.h"
#include "worker/inventory/elements/translations.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxTextBytes = 120;

/// `!saving` or `state === "idle"`, as opposed to `saving`.
bool IsAtRestWhen(Node condition) {
  static const NameSet kBusy = "*ing busy";
  return (condition.text() == "!" && HasWord(condition.first().text(), kBusy)) ||
         (condition.text().starts_with("==") && condition.last().text() == "idle");
}

class TextReader {
 public:
  TextReader(Context& context, Branches branches) : context_(context), branches_(branches) {}

  std::string Read(Node node, const Frame* frame) {
    const Evaluator::Question question(context_.evaluator());
    AddNode(node, frame);
    return Shorten(OneLine(text_), kMaxTextBytes);
  }

 private:
  void Add(std::string_view written) {
    // No-break and thin spaces part words as any other does.
    static const RE2 kSpace(R"(\p{Zs})");
    std::string spaced(written);
    if (!IsAscii(spaced)) RE2::GlobalReplace(&spaced, kSpace, " ");
    const std::string_view text = Trim(spaced);
    if (!text.empty() && !text_.empty()) text_ += ' ';
    text_ += text;
  }

  void AddNode(Node node, const Frame* frame) {
    const Evaluator::Question question(context_.evaluator());
    if (question.exhausted() || text_.size() > kMaxTextBytes) return;
    switch (node.kind()) {
      case Syntax::kElement:
        return AddElement(node, frame);
      case Syntax::kTemplate:
        for (Node part : node.children()) AddNode(part, frame);
        return;
      case Syntax::kConditional:
        if (IsAtRestWhen(node.first())) return AddEither(node.child(1), node.child(2), frame);
        return AddEither(node.child(2), node.child(1), frame);
      case Syntax::kBinary:
        if (node.text() != "&&") return AddEither(node.first(), node.child(1), frame);
        if (branches_ == Branches::kAll || node.first().text() == "!")
          AddNode(node.child(1), frame);
        return;
      case Syntax::kCall:
        return Add(TextOfTranslatingCall(context_, node, frame));
      default:
        return AddNamed(node, frame);
    }
  }

  void AddEither(Node preferred, Node other, const Frame* frame) {
    const std::size_t before = text_.size();
    AddNode(preferred, frame);
    if (branches_ == Branches::kAll || text_.size() == before) AddNode(other, frame);
  }

  void AddElement(Node element, const Frame* frame) {
    if (element.text() == "svg" || element.text() == "option" || element.text() == "script") return;
    if (const std::string text = TextOfTranslatedElement(context_, {element, frame}); !text.empty())
      return Add(text);
    for (Node content : ContentOf(element)) AddNode(content, frame);
  }

  /// The app's own translator hides its key from the evaluator, so a constant is read as written.
  void AddNamed(Node node, const Frame* frame) {
    const Node variable = VariableOf(node);
    const std::size_t before = text_.size();
    if (variable && variable.end() <= node.begin() && variable.child(1).Is(Syntax::kCall)) {
      AddNode(variable.child(1), frame);
    }
    if (text_.size() == before) AddValue(context_.evaluator().Evaluate(node, frame));
  }

  void AddValue(const Value& value) {
    const std::size_t before = text_.size();
    ForEachOption(value, [&](const Value& option) {
      if (branches_ == Branches::kAtRest && text_.size() > before) return;
      if (option.Is(Value::Kind::kString)) Add(option.text);
      if (option.Is(Value::Kind::kElement)) AddNode(option.node, option.frame);
      if (option.is_call && option.node && !option.operands.empty())
        AddNode(option.node, option.operands.front().frame);
    });
  }

  Context& context_;
  Branches branches_;
  std::string text_;
};

const NameSet& DialogNouns() {
  static const NameSet kNouns = "dialog modal drawer sheet prompt";
  return kNouns;
}

bool IsLabel(Node node) {
  return node.Is(Syntax::kElement) && (TagNoun(node) == "label" || node.text() == "legend");
}

bool LabelsAnother(Node label) {
  for (Node node : label.subtree()) {
    if (node.Is(Syntax::kElement) && IsInputElement(node)) return true;
  }
  return false;
}

std::string FirstHeadingIn(Context& context, Node container) {
  static const NameSet kHeadings = "h1 h2 h3 h4 h5 *Title *Heading";
  Node nested;  // A dialog inside a form has a heading of its own.
  for (Node node : container.subtree()) {
    if (nested.Contains(node)) continue;
    const bool is_form = !IsDialog(container) || TagNoun(container) == "form";
    if (is_form && node.Is(Syntax::kElement) && DialogNouns().Has(TagNoun(node))) nested = node;
    if (node.Is(Syntax::kElement) && kHeadings.Has(node.text()) &&
        !Contains(node.text(), "Alert")) {
      return TextOf(context, node, nullptr);
    }
  }
  return {};
}

}  // namespace

std::string TextOf(Context& context, Node node, const Frame* frame, Branches branches) {
  return TextReader(context, branches).Read(node, frame);
}

std::string TextOfAttribute(Context& context, const Placed& placed, const NameSet& names) {
  for (Node attribute : placed.element.children()) {
    if (!attribute.Is(Syntax::kAttribute) || !names.Has(attribute.text())) continue;
    std::string text = TextOf(context, attribute.first(), placed.frame);
    if (!text.empty()) return text;
  }
  return {};
}

std::string LabelOfControl(Context& context, const Placed& control, Branches branches) {
  static const NameSet kName = "aria-label ariaLabel label";
  static const NameSet kHint = "title text tooltip tooltipContent content";
  const Node element = control.element;
  std::string label = TextOfAttribute(context, control, kName);
  if (label.empty() || branches == Branches::kAll) {
    const std::string text = TextOf(context, element, control.frame, branches);
    if (!SplitWords(text).empty() || (label.empty() && text.size() > 4)) {
      label += label.empty() ? text : " " + text;
    }
  }
  if (label.empty() && element.text() == "input") label = ConstantProp(context, control, "value");
  if (label.empty()) label = TextOfAttribute(context, control, kHint);
  if (label.empty() && Contains(element.parent().text(), "Tooltip")) {
    label = TextOfAttribute(context, {element.parent(), control.frame}, kHint);
  }
  return label;
}

std::string LabelOfInput(Context& context, const Placed& input) {
  static const NameSet kName = "label aria-label";
  const Node element = input.element;
  if (std::string own = TextOfAttribute(context, input, kName); !own.empty()) return own;
  if (const std::string_view id = AttributeOf(element, "id").first().source(); !id.empty()) {
    const Node component = ComponentAround(element);
    // Inputs that are never shown together may share an id, so the nearest label is tried first.
    for (Node scope : {element.parent(), component ? component : element.file().root()}) {
      for (Node node : scope.subtree()) {
        const bool names_target =
            node.Is(Syntax::kAttribute) && (node.text() == "for" || node.text() == "htmlFor");
        if (names_target && node.first().source() == id)
          return TextOf(context, node.parent(), input.frame);
      }
    }
  }
  constexpr int kLevels = 3;
  Node inner = element;
  for (int level = 0; level < kLevels && inner.parent().Is(Syntax::kElement); ++level) {
    const Node outer = inner.parent();
    if (IsLabel(outer)) return TextOf(context, outer, input.frame);
    for (Node sibling : outer.children()) {
      if (IsLabel(sibling) && sibling.next() == inner && !LabelsAnother(sibling))
        return TextOf(context, sibling, input.frame);
    }
    inner = outer;
  }
  return {};
}

bool IsDialog(Node element) {
  return element.Is(Syntax::kElement) && HasWord(element.text(), DialogNouns());
}

std::string TitleAround(Context& context, Node element) {
  static const NameSet kTitle = "title heading";
  if (TagNoun(element) == "form") {
    if (std::string heading = FirstHeadingIn(context, element); !heading.empty()) return heading;
  }
  for (Node node = element; node; node = node.parent()) {
    if (!IsDialog(node) || TagNoun(node) == "trigger") continue;
    std::string title = TextOfAttribute(context, {node}, kTitle);
    if (title.empty()) title = FirstHeadingIn(context, node);
    if (!title.empty()) return title;
  }
  return {};
}

}  // namespace toolsweep
