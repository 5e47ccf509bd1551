#include "worker/syntax/languages/pages/template_site.h"

#include <re2/re2.h>

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "support/paths.h"
#include "support/text.h"
#include "worker/syntax/lowering.h"
#include "worker/syntax/server/route_parts.h"

namespace toolsweep {
namespace {

/// The server-rendered apps of a repository.
class TemplateSites {
 public:
  TemplateSites(Project& project, std::string_view /*key*/) {
    for (ServerFolder& folder : FindServerFolders(project.files())) {
      TemplateSite& site = sites_.emplace_back(project, std::move(folder));
      for (const std::string_view path : site.app().folder().templates) by_template_[path] = &site;
    }
  }

  TemplateSite* Find(std::string_view path) const {
    const auto found = by_template_.find(path);
    return found == by_template_.end() ? nullptr : found->second;
  }

 private:
  std::deque<TemplateSite> sites_;
  std::map<std::string_view, TemplateSite*> by_template_;
};

/// Django's tags that render a template, by their names.
std::map<std::string, std::string> FindInclusionTags(ServerApp& app) {
  std::map<std::string, std::string> tags;
  for (const std::string_view file : app.SourcesEndingIn(".py")) {
    if (!Contains(file, "templatetags/")) continue;
    for (const ServerStatement& function : app.Outline(file)) {
      for (const std::string_view decorator : function.decorators) {
        const Term call = ReadTerm(decorator.substr(1), Tongue::kPython);
        if (call.text != "inclusion_tag") continue;
        tags.emplace(call.Named("name") ? call.Named("name").text : function.Defines(),
                     call.At(0).text);
      }
    }
  }
  return tags;
}

const Dialect& DialectOf(Tongue tongue) {
  if (tongue == Tongue::kRuby) return ErbDialect();
  if (tongue == Tongue::kPhp) return BladeDialect();
  return tongue == Tongue::kGoTemplate ? GoDialect() : JinjaDialect();
}

}  // namespace

const Directive& PageTemplate::DirectiveAt(std::uint32_t offset) const {
  return *std::ranges::lower_bound(directives, offset, {},
                                   [](const Directive& one) { return one.island.span.begin; });
}

bool IsOnlyFrame(std::string_view text) {
  static const RE2 kStart(R"(^\s*(?:\{%\s*load[^%]*%\}\s*)*<turbo-frame\b)", RE2::Latin1);
  return RE2::PartialMatch(text, kStart);
}

std::vector<std::string> TemplateNamesIn(const Term& term) {
  if (term.Is(Term::Kind::kText)) return {term.text};
  const bool has_options =
      term.Is(Term::Kind::kChoice) || term.Is(Term::Kind::kList) || term.text == "default";
  std::vector<std::string> names;
  for (const Term& part : has_options ? std::span(term.parts) : std::span<const Term>()) {
    if (part.Is(Term::Kind::kText)) names.push_back(part.text);
  }
  return names;
}

TemplateSite::TemplateSite(Project& project, ServerFolder folder)
    : app_(project.files(), std::move(folder)),
      dialect_(&DialectOf(app_.framework().markup)),
      inclusion_tags_(FindInclusionTags(app_)) {}

TemplateSite* TemplateSite::Of(Project& project, std::string_view path) {
  return project.Derived<TemplateSites>("").Find(path);
}

PageTemplate& TemplateSite::Scan(std::string_view path) {
  if (const auto known = templates_.find(path); known != templates_.end()) return known->second;
  // The index's copy of the path is the one that lasts.
  path = *std::ranges::lower_bound(app_.folder().templates, path);
  PageTemplate& scanned = templates_[path] = {path, app_.Text(path)};
  try {
    scanned.directives = dialect_->scan(scanned.text);
  } catch (const Unparsable& refusal) {
    scanned.refusal = refusal.what();
  }
  for (Directive& directive : scanned.directives) {
    scanned.islands.push_back(directive.island);
    const auto tag = directive.term.Is(Term::Kind::kCall)
                         ? inclusion_tags_.find(directive.term.text)
                         : inclusion_tags_.end();
    if (tag == inclusion_tags_.end()) continue;
    directive.kind = Directive::Kind::kInclude;
    directive.arguments = std::exchange(directive.term, {Term::Kind::kText, tag->second});
  }
  return scanned;
}

const PageTemplate& TemplateSite::Parsed(std::string_view path) {
  PageTemplate& parsed = Scan(path);
  if (parsed.nodes) return parsed;
  parsed.nodes.emplace();
  try {
    Tree unused;
    TreeBuilder builder(unused, parsed.text);
    if (parsed.refusal.empty())
      parsed.nodes = ParseMarkup(builder, builder.whole(), parsed.islands, TagCase::kIgnored);
  } catch (const Unparsable& refusal) {
    parsed.refusal = refusal.what();
  }
  return parsed;
}

std::string_view TemplateSite::Resolve(std::string_view name, std::string_view from) {
  if (dialect_ == &GoDialect()) {
    if (!definitions_) {
      definitions_.emplace();
      for (const std::string_view path : app_.folder().templates) {
        for (const Directive& directive : Scan(path).directives) {
          if (directive.kind == Directive::Kind::kMacro)
            definitions_->emplace(directive.name, path);
        }
      }
    }
    // A name that each page defines is a layout's place for that page.
    const auto [first, last] = definitions_->equal_range(name);
    if (std::any_of(first, last, [&](const auto& entry) { return entry.second == from; }))
      return from;
    if (first != last) return std::next(first) == last ? first->second : std::string_view();
  }
  name.remove_prefix(name.rfind(':') + 1);
  return app_.FindTemplate(ReplaceAll(name, dialect_->folder_separator, "/"), from);
}

std::string_view TemplateSite::ComponentOfTag(std::string_view tag, std::string_view from) {
  if (dialect_ != &BladeDialect() || Contains(tag, "::")) return {};
  if (tag.starts_with("livewire:")) return Resolve(ReplaceAll(tag, ":", "."), from);
  if (!tag.starts_with("x-")) return {};
  const std::string name(tag.substr(2));
  for (const std::string& candidate : {name, name + ".index"}) {
    const std::string_view path = Resolve("components." + candidate, from);
    if (!path.empty()) return path;
  }
  // A component with a class of its own says there which view it renders.
  ServerRoute rendered;
  const std::string type = ComponentName(name.substr(name.rfind('.') + 1));
  AddTemplatesNamedIn(app_, rendered,
                      app_.Text(app_.FindSource("Components/" + type + ".php", from)));
  return rendered.templates.empty() ? std::string_view() : rendered.templates.front();
}

void TemplateSite::AddLinks(std::string_view path) {
  const auto link = [&](std::string_view target, bool is_use) {
    if (target.empty() || target == path) return;
    links_[path].used.push_back(target);
    if (is_use) links_[target].users.push_back(path);
  };
  const PageTemplate& scanned = Scan(path);
  for (const Directive& directive : scanned.directives) {
    using enum Directive::Kind;
    if (directive.kind != kInclude && directive.kind != kImport && directive.kind != kExtends)
      continue;
    for (const std::string& name : TemplateNamesIn(directive.term))
      link(Resolve(name, path), directive.kind != kExtends);
  }
  static const RE2 kComponent(R"(<((?:x-|livewire:)[\w.:-]+))", RE2::Latin1);
  re2::StringPiece rest(dialect_ == &BladeDialect() ? scanned.text : "");
  for (std::string tag; RE2::FindAndConsume(&rest, kComponent, &tag);)
    link(ComponentOfTag(tag, path), true);
}

TemplateSite::Links& TemplateSite::LinksOf(std::string_view path) {
  if (links_.empty()) {
    for (const std::string_view each : app_.folder().templates) links_[each];
    for (const std::string_view each : app_.folder().templates) AddLinks(each);
  }
  return links_.at(path);
}

const std::vector<std::string_view>& TemplateSite::UsersOf(std::string_view path) {
  return LinksOf(path).users;
}

std::vector<std::string_view> TemplateSite::RenderedWith(std::string_view path) {
  std::vector<std::string_view> reached = {Scan(path).path};
  std::set<std::string_view> seen = {path};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const std::string_view used : LinksOf(reached[next]).used) {
      if (seen.insert(used).second) reached.push_back(used);
    }
  }
  return reached;
}

std::string_view TemplateSite::PageAround(std::string_view path) {
  std::vector<std::string_view> reached = {Scan(path).path};
  std::set<std::string_view> seen = {path};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    // A partial that a route sends by itself still belongs on the page that includes it.
    const bool is_partial = next == 0 && !UsersOf(path).empty();
    if (!is_partial && RouteOf(reached[next]) != nullptr) return reached[next];
    for (const std::string_view user : UsersOf(reached[next])) {
      if (seen.insert(user).second) reached.push_back(user);
    }
  }
  const auto top =
      std::ranges::find_if(reached, [&](std::string_view each) { return UsersOf(each).empty(); });
  return top == reached.end() ? reached.front() : *top;
}

const ServerRoute* TemplateSite::RouteOf(std::string_view page) {
  if (!routes_) {
    routes_.emplace();
    for (const ServerRoute& route : app_.routes()) {
      for (const std::string_view path : route.templates) {
        if (route.Answers("GET")) routes_->emplace(path, &route);
      }
    }
  }
  const auto found = routes_->find(page);
  return found == routes_->end() ? nullptr : found->second;
}

bool TemplateSite::InterceptsForms() {
  static const RE2 kSigns(
      R"(turbo-rails|@hotwired/turbo|turbo[.-](?:es2017|frame|min)|unpoly|hx-boost|ux-turbo)",
      RE2::Latin1);
  if (intercepts_forms_) return *intercepts_forms_;
  const auto shows_sign = [&](std::string_view path) {
    return RE2::PartialMatch(app_.Text(path), kSigns);
  };
  intercepts_forms_ = std::ranges::any_of(app_.folder().templates, shows_sign);
  for (const char* name : {"package.json", "Gemfile", "composer.json", "config/importmap.rb"}) {
    if (shows_sign(JoinPath(app_.folder().root, name))) intercepts_forms_ = true;
  }
  return *intercepts_forms_;
}

}  // namespace toolsweep
