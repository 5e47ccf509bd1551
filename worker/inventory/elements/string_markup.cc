// Listeners in markup that a script builds as text.
#include <re2/re2.h>

#include "support/text.h"
#include "worker/inventory/elements/page_scripts.h"

namespace toolsweep {
namespace {

/// The function that a dotted name such as "App.remove" means at the top of the file.
Node GlobalFunction(Evaluator& evaluator, Node place, std::string_view dotted) {
  const std::vector<std::string_view> names = Split(dotted, '.');
  const Declaration* declared = place.file().Lookup(names.front(), place);
  Node start = declared != nullptr ? declared->node : Node();
  for (Node assignment : place.file().AssignmentsTo(names.front())) {
    if (!start && assignment.first().first().text() == "window") start = assignment.child(1);
  }
  const Value* value = &evaluator.Evaluate(start);
  for (std::size_t at = 1; at < names.size(); ++at) value = &evaluator.Get(*value, names[at]);
  const Value* function = OptionOf(*value, Value::Kind::kFunction);
  return function != nullptr ? function->node : Node();
}

}  // namespace

std::vector<Listener> FindListenersInStrings(Context& context, const SourceFile& file) {
  static const RE2 kInline(
      R"(\son(click|change|submit)=["']\s*(?:return\s+)?([A-Za-z_$][\w$.]*)\()", RE2::Latin1);
  std::vector<Listener> listeners;
  for (Node node : file.root().subtree()) {
    if (!node.Is(Syntax::kString) || !Contains(node.text(), " on")) continue;
    re2::StringPiece rest(node.text().data(), node.text().size());
    re2::StringPiece event;
    re2::StringPiece name;
    while (RE2::FindAndConsume(&rest, kInline, &event, &name)) {
      const Node function = GlobalFunction(context.evaluator(), node, {name.data(), name.size()});
      listeners.push_back({node, {event.data(), event.size()}, {function}});
    }
  }
  return listeners;
}

}  // namespace toolsweep
