#include "worker/inventory/context.h"

#include <cctype>
#include <utility>

#include "support/paths.h"
#include "worker/inventory/effects/library.h"
#include "worker/inventory/words.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxCallSiteFiles = 6;

bool IsTestOrStory(std::string_view path) {
  static const NameSet kPaths = "*.test.* *.spec.* *.stories.* *.cy.* *__tests__/* *__mocks__/*";
  return kPaths.Has(path);
}

}  // namespace

Context::Context(Project& project, std::string app_root)
    : evaluator_(project, LibraryValue), app_root_(std::move(app_root)) {}

const Context::CallSites& Context::CallSitesOf(Node component) {
  const auto [entry, is_new] = call_sites_.try_emplace(&component.data());
  CallSites& sites = entry->second;
  if (!is_new || !IsComponent(component)) return sites;

  const SourceFile& home = component.file();
  AddCallSites(home, component, sites);
  std::vector<std::string_view> paths;
  for (const std::string_view path : project().FilesWithTag(app_root_, NameOf(component))) {
    if (path != home.path() && !IsTestOrStory(path)) paths.push_back(path);
  }
  sites.complete = paths.size() <= kMaxCallSiteFiles && IsWithin(home.path(), app_root_);
  if (paths.size() > kMaxCallSiteFiles) return sites;
  for (const std::string_view path : paths) AddCallSites(project().Load(path), component, sites);
  return sites;
}

void Context::AddCallSites(const SourceFile& file, Node component, CallSites& sites) {
  std::string_view name = NameOf(component);
  for (Node node : file.root().subtree()) {
    if (node.Is(Syntax::kSpecifier) && node.parent().Is(Syntax::kImport) && node.text() == name) {
      name = node.first().text();
    }
    if (!node.Is(Syntax::kElement) || node.text() != name) continue;
    bool is_other = true;
    ForEachOption(evaluator_.Evaluate(node.first().first()), [&](const Value& tag) {
      // Behind a wrapper that we cannot see through, the name has to do.
      if (tag.node == component || tag.Is(Value::Kind::kUnknown) || tag.is_call) is_other = false;
    });
    if (!is_other) sites.elements.push_back(node);
  }
}

Node Context::SoleCallSite(Node component) {
  const CallSites& sites = CallSitesOf(component);
  return sites.complete && sites.elements.size() == 1 ? sites.elements.front() : Node();
}

bool Context::IsWrittenOnce(std::string_view code) {
  int count = 0;
  for (const std::string& path : project().files().Under(app_root_)) {
    const std::string_view text =
        MayHoldMarkup(path) && !IsTestOrStory(path) ? project().Text(path) : "";
    for (auto at = text.find(code); at != std::string_view::npos; at = text.find(code, at + 1)) {
      // `id="x"` is not `data-id="x"`.
      if (at > 0 && std::isspace(static_cast<unsigned char>(text[at - 1])) != 0) ++count;
    }
  }
  return count <= 1;
}

bool IsComponent(Node function_or_class) {
  if (!function_or_class.Is(Syntax::kFunction) && !function_or_class.Is(Syntax::kClass))
    return false;
  const bool is_default_export = function_or_class.parent().Is(Syntax::kSpecifier);
  const std::string_view name = NameOf(function_or_class);
  return IsCapitalised(name) || (name.empty() && is_default_export);
}

Node ComponentAround(Node node) {
  Node outermost;
  for (node = node.parent(); node; node = node.parent()) {
    if (IsComponent(node)) return node;
    if (node.Is(Syntax::kFunction)) outermost = node;
  }
  return outermost;
}

}  // namespace toolsweep
