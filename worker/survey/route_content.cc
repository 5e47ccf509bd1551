#include "worker/survey/route_content.h"

#include <algorithm>

#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxDefinitionsPerRoute = 64;
constexpr int kMaxContentDepth = 200;

bool IsDynamicImport(Node node) {
  return node.Is(Syntax::kCall) && node.first().Is(Syntax::kIdentifier) &&
         (node.first().text() == "import" || node.first().text() == "require");
}

bool AnyBelow(Node top, bool (*test)(Node)) {
  for (Node node : top.subtree()) {
    if (test(node)) return true;
  }
  return false;
}

bool IsElementNode(Node node) { return node.Is(Syntax::kElement); }

class ContentReader {
 public:
  ContentReader(Evaluator& evaluator, ImportGraph& graph, RouteContent& content)
      : evaluator_(evaluator), graph_(graph), content_(content) {}

  void Read(Node node, const Frame* frame) {
    if (depth_ == kMaxContentDepth) return;
    ++depth_;
    ReadByKind(node, frame);
    --depth_;
  }

 private:
  void ReadByKind(Node node, const Frame* frame) {
    if (IsRouteList(node) || (node.Is(Syntax::kElement) && node.text() == "Route")) {
      content_.nested_routes.push_back(node);
    } else if (node.Is(Syntax::kElement)) {
      ReadElement(node, frame);
    } else if (IsDynamicImport(node)) {
      AddImport(node, evaluator_.Evaluate(node.child(1), frame).string(), kWholeModule, "");
    } else if (node.Is(Syntax::kCall)) {
      // In `lazy(...)`, `memo(Page)` or `import(...).then(convert)`, the callee is no content.
      if (node.first().Is(Syntax::kMember) && AnyBelow(node.first(), IsDynamicImport)) {
        return Read(node.first().first(), frame);
      }
      for (Node argument = node.child(1); argument; argument = argument.next())
        Read(argument, frame);
    } else if (node.Is(Syntax::kIdentifier) ||
               (node.Is(Syntax::kMember) && node.first().Is(Syntax::kIdentifier))) {
      ReadName(node, frame);
    } else if (!node.Is(Syntax::kParameters)) {
      for (Node child : node.children()) Read(child, frame);
    }
  }

  void ReadElement(Node element, const Frame* frame) {
    if (!in_component_) content_.access.Narrow(AccessOfElement(element));
    for (Node child : element.children()) {
      // A fallback or a title is not the page, but a component handed to a wrapper is.
      const bool is_page_prop = child.text() == "component" || child.text() == "element" ||
                                child.text() == "Component" || child.text() == "page";
      if (!child.Is(Syntax::kAttribute) || is_page_prop) Read(child, frame);
    }
  }

  void ReadName(Node name, const Frame* frame) {
    const Node identifier = name.Is(Syntax::kMember) ? name.first() : name;
    const Node definition = LocalDefinition(identifier);
    if (definition.Is(Syntax::kSpecifier)) {
      const bool is_member = definition.text() == kWholeModule && name != identifier;
      ReadImported(definition, is_member ? name.text() : definition.text(), name.text());
    } else if (definition && name == identifier) {
      ReadDefinition(definition, frame);
    } else if (!in_component_) {
      // As in `routes.map(({ Page }) => <Route element={<Page />} />)`.
      ForEachOption(evaluator_.Evaluate(name, frame),
                    [&](const Value& value) { ReadValue(value, name); });
    }
  }

  void ReadValue(const Value& value, Node name) {
    if (value.Is(Value::Kind::kElement)) {
      if (IsFirstVisit(value.node)) Read(value.node, value.frame);
    } else if (value.Is(Value::Kind::kFunction) || value.Is(Value::Kind::kClass)) {
      const SourceFile& file = value.node.file();
      if (&file == &name.file() || !AnyBelow(value.node, IsElementNode)) {
        return ReadDefinition(value.node, value.frame);
      }
      content_.files.push_back(graph_.At(file.path()));
      content_.access.Narrow(AccessOfCode(value.node.source()));
    } else if (value.Is(Value::Kind::kExternal) && value.is_call && IsFirstVisit(value.node)) {
      Read(value.node, nullptr);
    }
  }

  void ReadDefinition(Node definition, const Frame* frame) {
    if (!IsFirstVisit(definition)) return;
    const bool is_component =
        !definition.Is(Syntax::kElement) && AnyBelow(definition, IsElementNode);
    if (is_component) {
      if (!in_component_) content_.access.Narrow(AccessOfCode(definition.source()));
      content_.files.push_back(graph_.At(definition.file().path()));
    }
    const bool was_in_component = std::exchange(in_component_, in_component_ || is_component);
    Read(definition, frame);
    in_component_ = was_in_component;
  }

  void ReadImported(Node specifier, std::string_view name, std::string_view local_name) {
    const std::string_view module = specifier.parent().text();
    Project& project = evaluator_.project();
    for (ImportGraph::Module* file : graph_.Imported(specifier.file().path(), module, name)) {
      // A file of `export const Page = lazy(...)` lines is only a list of the real pages.
      if (!project.Mentions(file->path, "import(") || !project.Mentions(file->path, "azy"))
        continue;
      const Node origin = project.FindImport(specifier.file(), module, name).node;
      const Node definition = origin.Is(Syntax::kIdentifier) ? LocalDefinition(origin) : origin;
      if (definition.Is(Syntax::kCall) && AnyBelow(definition, IsDynamicImport)) {
        return ReadDefinition(definition, nullptr);
      }
    }
    AddImport(specifier, module, name, local_name);
  }

  void AddImport(Node place, std::string_view module, std::string_view name,
                 std::string_view local_name) {
    ImportGraph::Module* from = graph_.At(place.file().path());
    ImportGraph::Modules files = graph_.Imported(from->path, module, name);
    std::ranges::reverse(files);
    for (ImportGraph::Module* file : files) {
      graph_.Cut(from, file);
      content_.files.push_back(file);
      // Guards often share a file, so one whose tag has told us enough is not looked into.
      if (!in_component_ && !IsForGuests(local_name) && !AccessOfTag(local_name, "").session) {
        content_.access.Narrow(AccessOfFile(evaluator_.project(), file->path));
      }
    }
  }

  bool IsFirstVisit(Node node) {
    if (seen_.size() == kMaxDefinitionsPerRoute || std::ranges::count(seen_, node) > 0)
      return false;
    seen_.push_back(node);
    return true;
  }

  Evaluator& evaluator_;
  ImportGraph& graph_;
  RouteContent& content_;
  std::vector<Node> seen_;
  bool in_component_ = false;  ///< Whose inner guards and redirects are not the route's.
  int depth_ = 0;
};

}  // namespace

void ReadRouteContent(Evaluator& evaluator, ImportGraph& graph, Node expression, const Frame* frame,
                      RouteContent& content) {
  ContentReader(evaluator, graph, content).Read(expression, frame);
}

Access AccessOfElement(Node element) {
  std::string attributes;
  for (Node child : element.children()) {
    if (child.Is(Syntax::kAttribute)) attributes.append(" ").append(child.source());
  }
  return AccessOfTag(element.text(), attributes);
}

bool IsRouteList(Node node) {
  if (!node.Is(Syntax::kElement) || (node.text() != "Routes" && node.text() != "Switch")) {
    return false;
  }
  // Either name may also be a component of the app's own.
  return Contains(LocalDefinition(node.first().first()).parent().text(), "outer");
}

Node LocalDefinition(Node identifier) {
  if (!identifier.Is(Syntax::kIdentifier)) return {};
  const Declaration* declaration = identifier.file().Lookup(identifier.text(), identifier);
  if (declaration == nullptr) return {};
  if (!declaration->node.Is(Syntax::kIdentifier)) return declaration->node;
  const Node holder = declaration->node.parent();
  if (holder.Is(Syntax::kSpecifier)) return holder;
  return holder.Is(Syntax::kVariable) ? holder.child(1) : Node();
}

}  // namespace toolsweep
