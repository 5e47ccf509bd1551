#include "worker/survey/route_reader.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr int kMaxRouteDepth = 100;
constexpr int kMaxRouteSteps = 200'000;

/// The property, method or attribute `key` of an object or element.
Node OptionNode(Node options, std::string_view key) {
  for (Node child : options.children()) {
    if (child.text() != key) continue;
    if (child.Is(Syntax::kFunction)) return child;
    if (child.Is(Syntax::kProperty) || child.Is(Syntax::kAttribute)) {
      return child.last() ? child.last() : child;
    }
  }
  return {};
}

/// Also a wrapper of the app's own, such as `<PrivateRoute path="...">`.
bool IsRouteElement(Node node) {
  return node.Is(Syntax::kElement) &&
         (node.text() == "Route" || (node.text().ends_with("Route") && OptionNode(node, "path")));
}

/// The name under which a call's function was imported from `module`.
std::string_view HelperName(Node call, std::string_view module) {
  const Node specifier = LocalDefinition(call.first());
  const bool matches = specifier.Is(Syntax::kSpecifier) && specifier.parent().text() == module;
  return matches ? specifier.text() : "";
}

}  // namespace

RouteReader::RouteReader(Project& project, ImportGraph& graph, RouteTree& tree,
                         std::string module_folder, Descend descend)
    : evaluator_(project),
      graph_(graph),
      tree_(tree),
      module_folder_(std::move(module_folder)),
      descend_(std::move(descend)) {}

void RouteReader::ReadOnce(Node expression, std::size_t parent) {
  if (!expression || !read_.insert(&expression.data()).second) return;
  // Guards and conditions around the list apply to all in it.
  for (Node inner = expression; inner.parent() && !inner.Is(Syntax::kFunction);
       inner = inner.parent()) {
    const Node outer = inner.parent();
    if (outer.Is(Syntax::kElement)) parent = AddGuard(AccessOfElement(outer), parent);
    if (inner != outer.first() && (outer.Is(Syntax::kConditional) || outer.text() == "&&")) {
      parent = AddGuard(AccessOfCondition(outer.first().source(), inner == outer.child(1)), parent);
    }
  }
  Read(expression, nullptr, parent);
}

void RouteReader::Read(Node node, const Frame* frame, std::size_t parent) {
  if (!node) return;
  if (depth_ == kMaxRouteDepth || ++steps_ > kMaxRouteSteps) {
    gave_up_ = true;
    return;
  }
  ++depth_;
  read_.insert(&node.data());
  switch (node.kind()) {
    case Syntax::kArray:
    case Syntax::kSpread:
      for (Node item : node.children()) Read(item, frame, parent);
      break;
    case Syntax::kConditional:
      ReadBranch(node.child(1), node.first(), true, frame, parent);
      ReadBranch(node.child(2), node.first(), false, frame, parent);
      break;
    case Syntax::kBinary:
      if (node.text() != "&&") Read(node.first(), frame, parent);
      ReadBranch(node.child(1), node.first(), node.text() == "&&", frame, parent);
      break;
    case Syntax::kObject:
      ReadObject(node, frame, parent);
      break;
    case Syntax::kElement:
      ReadElement(node, frame, parent);
      break;
    case Syntax::kCall:
      ReadCall(node, frame, parent);
      break;
    case Syntax::kIdentifier:
      ReadName(node, frame, parent);
      break;
    case Syntax::kMember:
    case Syntax::kFunction:
      ReadValue(evaluator_.Evaluate(node, frame), parent);
      break;
    default:
      break;
  }
  --depth_;
}

void RouteReader::ReadValue(const Value& value, std::size_t parent) {
  ForEachOption(value, [&](const Value& option) {
    if (option.Is(Value::Kind::kObject) || option.Is(Value::Kind::kElement)) {
      Read(option.node, option.frame, parent);
    } else if (option.Is(Value::Kind::kFunction)) {
      ReadResults(option, {}, parent);
    } else if (option.Is(Value::Kind::kArray)) {
      for (const Operand& item : option.operands) Read(item.node, item.frame, parent);
    }
  });
}

/// Names are followed as syntax where possible, since evaluating a list loses what it cannot run.
void RouteReader::ReadName(Node identifier, const Frame* frame, std::size_t parent) {
  Node definition = LocalDefinition(identifier);
  if (definition.Is(Syntax::kSpecifier)) {
    definition = evaluator_.project()
                     .FindImport(identifier.file(), definition.parent().text(), definition.text())
                     .node;
  }
  if (definition) return Read(definition, frame, parent);
  ReadValue(evaluator_.Evaluate(identifier, frame), parent);
}

void RouteReader::ReadBranch(Node branch, Node condition, bool holds, const Frame* frame,
                             std::size_t parent) {
  Read(branch, frame, AddGuard(AccessOfCondition(condition.source(), holds), parent));
}

void RouteReader::ReadCall(Node call, const Frame* frame, std::size_t parent) {
  if (ReadManifestHelper(call, frame, parent)) return;
  if (HelperName(call, "@tanstack/react-router") == "createRoute") {
    ReadLinkedRoute(call);
    return;
  }
  const std::size_t before = declared_;
  const Node callee = call.first();
  const bool is_map =
      callee.Is(Syntax::kMember) && (callee.text() == "map" || callee.text() == "flatMap");
  if (is_map) {
    const Value* items = OptionOf(evaluator_.Evaluate(callee.first(), frame), Value::Kind::kArray);
    for (std::size_t i = 0; items != nullptr && i < items->operands.size(); ++i) {
      ReadRow(evaluator_.Evaluate(call.child(1), frame), items->operands.subspan(i, 1), parent);
    }
  } else {
    ReadResults(evaluator_.Evaluate(callee, frame), evaluator_.ArgumentsOf(call, frame), parent);
  }
  if (declared_ != before) return;
  // A function that we cannot follow is taken to pass on the routes that it is given.
  if (callee.Is(Syntax::kMember)) Read(callee.first(), frame, parent);
  for (Node argument = call.child(1); argument && !is_map; argument = argument.next()) {
    Read(argument, frame, parent);
  }
}

void RouteReader::ReadRow(const Value& function, Operands row, std::size_t parent) {
  const std::size_t first = tree_.routes.size();
  ReadResults(function, row, parent);
  if (!row.front().node) return;
  // It is the table's file that imports the pages, wherever they are rendered.
  ImportGraph::Module* table = graph_.At(row.front().node.file().path());
  for (std::size_t added = first; added < tree_.routes.size(); ++added) {
    for (ImportGraph::Module* page : tree_.routes[added].files) graph_.Cut(table, page);
  }
}

void RouteReader::ReadResults(const Value& function, Operands arguments, std::size_t parent) {
  if (!function.Is(Value::Kind::kFunction)) return;
  const Frame* frame = evaluator_.Enter(function, arguments);
  const Node body = function.node.last();
  if (!body.Is(Syntax::kBlock)) return Read(body, frame, parent);
  for (Node node : body.subtree()) {
    if (node.Is(Syntax::kReturn) && node.Enclosing(Syntax::kFunction) == function.node) {
      Read(node.first(), frame, parent);
    }
  }
}

void RouteReader::ReadElement(Node element, const Frame* frame, std::size_t parent) {
  const Node spread = element.Find(Syntax::kSpread, "");
  if (element.text() == "Route" && spread && !OptionNode(element, "path")) {
    return Read(spread, frame, parent);
  }
  if (element.text().ends_with("Routes") && !IsRouteList(element)) {
    RouteContent content;
    ReadRouteContent(evaluator_, graph_, element.first(), frame, content);
    Mount(content, tree_.Add({.path = tree_.routes[parent].path,
                              .parent = parent,
                              .access = AccessOfElement(element),
                              .files = content.files}));
  }
  const std::optional<std::size_t> route = IsRouteElement(element)
                                               ? AddRoute(element, frame, parent)
                                               : AddGuard(AccessOfElement(element), parent);
  for (Node child : element.children()) {
    if (route && !child.Is(Syntax::kSpread)) Read(child, frame, *route);
  }
}

void RouteReader::ReadObject(Node object, const Frame* frame, std::size_t parent) {
  const Node children = OptionNode(object, "children");
  if (!children && !OptionNode(object, "path") && !OptionNode(object, "index")) {
    return Read(object.Find(Syntax::kSpread, ""), frame, parent);
  }
  if (const auto route = AddRoute(object, frame, parent)) Read(children, frame, *route);
}

// https://reactrouter.com/start/framework/routing
bool RouteReader::ReadManifestHelper(Node call, const Frame* frame, std::size_t parent) {
  const std::string_view helper = HelperName(call, "@react-router/dev/routes");
  const bool has_path = helper == "route" || helper == "prefix";
  if (!has_path && helper != "index" && helper != "layout") return false;
  const std::optional<std::string> path = has_path ? PathOf(call.child(1), frame) : "";
  if (!path) return true;

  Route route{.path = JoinRoute(tree_.routes[parent].path, *path),
              .parent = parent,
              .is_page = helper == "route" || helper == "index"};
  graph_.app().NoteRoute(route.path);
  Node rest = call.child(has_path ? 2 : 1);
  if (helper != "prefix") {
    const std::string file = JoinPath(module_folder_, evaluator_.Evaluate(rest, frame).string());
    route.files = graph_.Imported("", "./" + file, kWholeModule);
    std::ranges::reverse(route.files);
    // A module without a component only redirects or answers requests.
    route.is_page = route.is_page && !route.files.empty() &&
                    graph_.Outline(route.files.back()).Exports("default");
    if (!IsForGuests(route.path)) route.access = AccessOfFile(evaluator_.project(), file);
    rest = rest.next();
  }
  ++declared_;
  const std::size_t added = tree_.Add(std::move(route));
  for (; rest; rest = rest.next()) {
    if (!rest.Is(Syntax::kObject)) Read(rest, frame, added);
  }
  return true;
}

// https://tanstack.com/router/latest/docs/framework/react/routing/code-based-routing
std::size_t RouteReader::ReadLinkedRoute(Node call) {
  const auto [entry, is_new] = linked_.try_emplace(&call.data(), 0);
  if (!is_new || linked_.size() > kMaxRouteSteps) return entry->second;
  std::size_t parent = 0;
  const Value& getter = evaluator_.Evaluate(OptionNode(call.child(1), "getParentRoute"));
  const Value& above = evaluator_.Call(getter, {});
  if (above.Is(Value::Kind::kExternal) && above.node.Is(Syntax::kCall) && depth_ < kMaxRouteDepth) {
    ++depth_;
    parent = ReadLinkedRoute(above.node);
    --depth_;
  }
  return linked_[&call.data()] = AddRoute(call.child(1), nullptr, parent).value_or(parent);
}

std::optional<std::size_t> RouteReader::AddRoute(Node options, const Frame* frame,
                                                 std::size_t parent) {
  const Node path_node = OptionNode(options, "path");
  std::optional<std::string> path = PathOf(path_node, frame);
  if (!path) return std::nullopt;
  const std::string& above = tree_.routes[parent].path;
  const bool is_linked = static_cast<bool>(OptionNode(options, "getParentRoute"));
  if (is_linked && path->ends_with('$')) path->back() = '*';
  if (is_linked) std::ranges::replace(*path, '$', ':');
  // TanStack's paths, and those in a `<Routes>` below a splat, are relative despite their slash.
  if (is_linked || above.ends_with('*')) path->erase(0, path->find_first_not_of('/'));
  Route route{.path = JoinRoute(above, *path), .parent = parent};

  graph_.app().NoteRoute(route.path);

  RouteContent content;
  if (options.Is(Syntax::kElement)) content.access = AccessOfElement(options);
  for (const char* key : {"element", "Component", "component", "components", "lazy", "render"}) {
    ReadRouteContent(evaluator_, graph_, OptionNode(options, key), frame, content);
  }
  // Before version 6, and in wouter, a route's children are its page.
  if (options.Is(Syntax::kElement) && content.files.empty() && !OptionNode(options, "element")) {
    for (Node child : options.children()) {
      if (!child.Is(Syntax::kElement) || IsRouteElement(child)) continue;
      ReadRouteContent(evaluator_, graph_, child, frame, content);
    }
    // ReadElement comes to these.
    std::erase_if(content.nested_routes, [&](Node list) { return options.Contains(list); });
  }
  for (const char* key : {"loader", "beforeLoad"}) {
    if (const Node code = OptionNode(options, key))
      content.access.Narrow(AccessOfCode(code.source()));
  }
  content.access.Narrow(AccessOfRouteMeta(OptionNode(options, "meta").source()));
  if (!IsForGuests(route.path) || !path_node) route.access = content.access;
  route.is_page = (path_node || OptionNode(options, "index")) && !content.files.empty();
  route.files = content.files;

  ++declared_;
  const std::size_t added = tree_.Add(std::move(route));
  Mount(content, added);
  return added;
}

void RouteReader::Mount(const RouteContent& content, std::size_t route) {
  for (Node list : content.nested_routes) ReadOnce(list, route);
  descend_(content.files, route);
}

std::size_t RouteReader::AddGuard(const Access& access, std::size_t parent) {
  if (!access.session) return parent;
  return tree_.Add({.path = tree_.routes[parent].path, .parent = parent, .access = access});
}

std::optional<std::string> RouteReader::PathOf(Node expression, const Frame* frame) {
  const Value* value = &evaluator_.Evaluate(expression, frame);
  if (value->Is(Value::Kind::kArray)) value = &evaluator_.At(value->operands, 0);
  if (value->Is(Value::Kind::kUndefined)) return "";
  if (const Value* text = OptionOf(*value, Value::Kind::kString)) return std::string(text->text);
  if (value->Is(Value::Kind::kPattern)) {
    const std::string_view text = value->text;
    // `${match.path}/edit` starts with the path of the route around it.
    if (text.starts_with(":path/") || text.starts_with(":url/")) {
      return std::string(text.substr(text.find('/') + 1));
    }
    static const RE2 kWholeSegments("(?:/:?[^/:]*)+");
    if (RE2::FullMatch(text, kWholeSegments)) return std::string(text);
  }
  unknown_paths_.push_back(expression);
  return std::nullopt;
}

}  // namespace toolsweep
