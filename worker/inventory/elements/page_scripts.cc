#include "worker/inventory/elements/page_scripts.h"

#include <algorithm>
#include <string>

#include "support/paths.h"
#include "support/text.h"
#include "worker/inventory/elements/css_selector.h"
#include "worker/inventory/elements/markup.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxScripts = 60;

/// A framework's entry binds its handlers in markup, a library's bundle is not the app's code, and
/// our own runtime must not change what we find.
bool IsPlainScript(std::string_view path) {
  static const NameSet kSkipped = "*.min.js *webmcp/* *vendor/* *bower_components/*";
  return (path.ends_with(".js") || path.ends_with(".mjs") || path.ends_with(".ts")) &&
         !kSkipped.Has(path);
}

/// An address that starts with "/" is tried against each folder above the page.
std::string LinkedPath(const FileIndex& files, std::string_view page, std::string_view address) {
  address = address.substr(0, address.find_first_of("?#"));
  if (address.empty() || Contains(address, "//")) return {};
  const bool is_rooted = address.starts_with('/');
  for (std::string_view folder = DirName(page);; folder = DirName(folder)) {
    std::string path = JoinPath(folder, address.substr(is_rooted ? 1 : 0));
    if (files.Contains(path)) return path;
    if (!is_rooted || folder.empty()) return {};
  }
}

/// The page itself, the scripts that it links, and the modules that those import.
std::vector<const SourceFile*> ScriptsOf(Project& project, const SourceFile& page) {
  std::vector<const SourceFile*> scripts = {&page};
  for (std::size_t next = 0; next < scripts.size(); ++next) {
    const SourceFile& file = *scripts[next];
    for (Node node : file.root().subtree()) {
      std::string path;
      if (node.Is(Syntax::kElement) && node.text() == "script") {
        path = LinkedPath(project.files(), page.path(), AttributeOf(node, "src").first().text());
      } else if (node.Is(Syntax::kImport) && node.text().starts_with('.')) {
        path = project.resolver().Resolve(file.path(), node.text()).target;
      }
      if (!IsPlainScript(path) || !project.files().Contains(path) || scripts.size() == kMaxScripts)
        continue;
      const SourceFile* script = &project.Load(path);
      if (std::find(scripts.begin(), scripts.end(), script) == scripts.end())
        scripts.push_back(script);
    }
  }
  return scripts;
}

/// The selector that a link of a chain looks up, if it is a lookup.
std::string SelectorOf(Evaluator& evaluator, const Value& link) {
  if (!link.is_call) {
    const bool is_named =
        link.base != nullptr && (link.base->text == "forms" || link.base->text == "elements");
    return is_named ? "[name=" + std::string(link.text) + "],#" + std::string(link.text) : "";
  }
  const std::string argument(evaluator.At(link.operands, 0).string());
  if (argument.empty()) return {};
  if (link.text == "getElementById") return "#" + argument;
  if (link.text == "getElementsByClassName") return "." + argument;
  static const NameSet kBySelector =
      "querySelector querySelectorAll getElementsByTagName $ jQuery find";
  return kBySelector.Has(link.text) ? argument : "";
}

/// A listener in any of its spellings; without a handler if `node` adds none.
Listener ReadListener(Context& context, Node node) {
  static const NameSet kShorthands = "click submit change keyup keydown keypress";
  const Node member = node.first();
  if (!member.Is(Syntax::kMember)) return {};
  if (node.Is(Syntax::kAssign) && member.text().starts_with("on")) {
    return {member.first(), member.text(), node.child(1)};
  }
  if (!node.Is(Syntax::kCall)) return {};
  if (kShorthands.Has(member.text())) return {member.first(), member.text(), node.child(1)};
  if (member.text() != "addEventListener" && member.text() != "on") return {};
  const Node handler = member.text() == "on" ? node.last() : node.child(2);
  return {member.first(), context.evaluator().Evaluate(node.child(1)).string(), handler};
}

/// A listener on the document serves the elements that it picks out with `closest` or `matches`.
std::vector<Node> DelegatedTargets(const SourceFile& page, Node handler) {
  std::vector<Node> targets;
  for (Node node : handler.subtree()) {
    if (node.Is(Syntax::kCall) &&
        (node.first().text() == "closest" || node.first().text() == "matches")) {
      for (Node target : SelectAll(page.root(), node.child(1).text())) targets.push_back(target);
    }
  }
  return targets;
}

}  // namespace

std::vector<Node> ElementsOfLookup(Context& context, const SourceFile& page, const Value& lookup) {
  Evaluator& evaluator = context.evaluator();
  const Evaluator::Question question(evaluator);
  std::vector<Node> elements;
  if (question.exhausted()) return elements;
  ForEachOption(lookup, [&](const Value& link) {
    std::vector<Node> found;
    if (link.Is(Value::Kind::kParameter) && link.path.empty() && link.position == 0 &&
        link.owner.parent().first().text() == "forEach") {
      found =
          ElementsOfLookup(context, page, evaluator.Evaluate(link.owner.parent().first().first()));
    } else if (link.Is(Value::Kind::kExternal) && link.base != nullptr) {
      std::vector<Node> scopes = ElementsOfLookup(context, page, *link.base);
      const std::string selector = SelectorOf(evaluator, link);
      if (scopes.empty()) scopes = {page.root()};
      // A member that is no lookup, such as `[0]` or `.value`, stays with its element.
      found = selector.empty() ? scopes : SelectAll(scopes.front(), selector);
      if (link.is_call && link.text == "querySelector" && !found.empty()) found.resize(1);
    }
    for (Node element : found) {
      if (element.Is(Syntax::kElement)) elements.push_back(element);
    }
  });
  return elements;
}

std::vector<Listener> FindListeners(Context& context, const SourceFile& file) {
  if (!file.is_html() && !Contains(file.text(), "document.createElement")) return {};
  std::vector<const SourceFile*> scripts = {&file};
  if (file.is_html()) scripts = ScriptsOf(context.project(), file);
  context.evaluator().ShareGlobals(scripts);

  std::vector<Listener> listeners;
  for (const SourceFile* script : scripts) {
    for (Node node : script->root().subtree()) {
      const Listener listener = ReadListener(context, node);
      if (!listener.handler) continue;
      const Value& target = context.evaluator().Evaluate(listener.target);
      std::vector<Node> targets;
      if (target.path == "document.createElement()") {
        if (&target.node.file() == &file) targets = {target.node};
      } else if (target.path == "document" || target.path == "document.body") {
        targets = DelegatedTargets(file, listener.handler);
      } else if (file.is_html()) {
        targets = ElementsOfLookup(context, file, target);
      }
      for (Node element : targets) listeners.push_back({element, listener.event, listener.handler});
    }
  }
  return listeners;
}

}  // namespace toolsweep
