#include "worker/syntax/tree.h"

#include <fmt/format.h>

#include "worker/syntax/source_file.h"

namespace toolsweep {

Node Node::child(int position) const {
  Node node = first();
  for (; position > 0; --position) node = node.next();
  return node;
}

Node Node::last() const {
  Node found;
  for (Node node : children()) found = node;
  return found;
}

Node Node::Enclosing(Syntax kind) const {
  Node node = parent();
  while (node && !node.Is(kind)) node = node.parent();
  return node;
}

Node Node::Find(Syntax kind, std::string_view text) const {
  for (Node node : children()) {
    if (node.Is(kind) && node.text() == text) return node;
  }
  return {};
}

std::string_view Node::source() const {
  return *this ? file().text().substr(begin(), end() - begin()) : std::string_view();
}

int Node::line() const { return file().LineAt(begin()); }

std::string Node::Place() const { return fmt::format("{}:{}", file().path(), line()); }

Node ChainRoot(Node expression) {
  while (expression.Is(Syntax::kMember) || expression.Is(Syntax::kSubscript) ||
         expression.Is(Syntax::kCall)) {
    expression = expression.first();
  }
  return expression;
}

std::string_view NameOf(Node function_or_class) {
  if (!function_or_class.text().empty()) return function_or_class.text();
  Node holder = function_or_class.parent();
  while (holder.Is(Syntax::kCall)) holder = holder.parent();
  if (holder.Is(Syntax::kProperty)) return holder.text();
  if (holder.Is(Syntax::kVariable) || holder.Is(Syntax::kAssign)) return holder.first().text();
  return {};
}

}  // namespace toolsweep
