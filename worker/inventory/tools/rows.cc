#include "worker/inventory/tools/rows.h"

#include "support/text.h"
#include "worker/inventory/effects/libraries/angular/components.h"
#include "worker/inventory/elements/markup.h"
#include "worker/syntax/annotations.h"

namespace toolsweep {
namespace {

Node RendererAround(Node element) {
  Node node = element;
  while (node && !RendersRows(node)) node = node.parent();
  return node;
}

/// The `key` of the outermost element of the row, unless it is the row's position.
Node KeyOfRow(Node renderer, Node element) {
  Node key;
  for (Node node = element; renderer.Contains(node); node = node.parent()) {
    if (const Node attribute = AttributeOf(node, "key")) key = attribute.first();
  }
  const bool is_simple = key.Is(Syntax::kIdentifier) ||
                         (key.Is(Syntax::kMember) && key.first().Is(Syntax::kIdentifier));
  const bool is_position = key.text() == renderer.first().child(1).first().text();
  return is_simple && !is_position ? key : Node();
}

/// What a component calls its prop `name`, if that is visible at `place`.
std::string PropAt(Node component, std::string_view name, Node place) {
  const Node props = component.first().first().first();
  const Node local =
      props.Is(Syntax::kObjectPattern) ? props.Find(Syntax::kProperty, name).last() : props;
  const Declaration* seen =
      local.Is(Syntax::kIdentifier) ? place.file().Lookup(local.text(), place) : nullptr;
  if (seen == nullptr || seen->node != local) return {};
  return local == props ? std::string(local.text()).append(".").append(name)
                        : std::string(local.text());
}

}  // namespace

bool RendersRows(Node node) {
  static const NameSet kCells =
      "cell Cell renderCell renderRow renderItem cellRenderer itemContent";
  if (!node.Is(Syntax::kFunction)) return false;
  // A column's header repeats across the table as its cells do down it.
  const Node column = node.parent().parent();
  const bool is_header = NameOf(node) == "header" && column.Find(Syntax::kProperty, "accessorKey");
  return is_header || MapCallOf(node) || kCells.Has(NameOf(node));
}

Node RowRendererOf(Context& context, Node element) {
  const std::vector<Node> around = Surroundings(context, element);
  for (Node node : around) {
    if (RendersRows(node)) return node;
  }
  for (Node site : context.CallSitesOf(around.back()).elements) {
    if (const Node renderer = RendererAround(site)) return renderer;
  }
  return {};
}

std::string RowKeyAt(Context& context, Node element) {
  if (const Node renderer = RendererAround(element)) {
    const Node key = KeyOfRow(renderer, element);
    const Node name = ChainRoot(key);
    const bool in_scope =
        key && name.file().Lookup(name.text(), name) == name.file().Lookup(name.text(), element);
    return in_scope ? std::string(key.source()) : "";
  }
  // <Row key={ticket.id} ticket={ticket} /> makes the key `ticket.id` inside Row too.
  const Node component = ComponentAround(element);
  const Node site = context.SoleCallSite(component);
  const Node key = KeyOfRow(RendererAround(site), site);
  for (Node attribute : key ? site.children() : Node().children()) {
    // A marker passes the key too, but under no name that code can use.
    if (!attribute.Is(Syntax::kAttribute) || attribute.text() == "key" ||
        Contains(attribute.text(), "-"))
      continue;
    const std::vector<Node> classes = ClassesBehind(context.evaluator(), element);
    std::string local = classes.empty() ? PropAt(component, attribute.text(), element)
                                        : AngularInputInTemplate(classes.front(), attribute.text());
    const std::string_view passed = attribute.first().source();
    if (local.empty() || passed.empty()) continue;
    if (passed == key.source()) return local;
    if (passed == key.first().source())
      return local + std::string(key.source().substr(passed.size()));
  }
  return {};
}

}  // namespace toolsweep
