// The templates of a server-rendered app, each read once, and how they refer to each other.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "worker/syntax/languages/pages/directive.h"
#include "worker/syntax/project.h"
#include "worker/syntax/server/form_classes.h"

namespace toolsweep {

/// A template, or a plain page, which has no directives.
struct PageTemplate {
  std::string_view path;
  std::string_view text;
  std::vector<Directive> directives;
  std::vector<Island> islands;
  /// Why it has no directives, if it could not be read.
  std::string refusal;
  std::optional<std::vector<MarkupNode>> nodes;

  /// The one whose island starts at `offset`, which must exist.
  const Directive& DirectiveAt(std::uint32_t offset) const;
  std::string_view Slice(Span span) const { return text.substr(span.begin, span.size()); }
};

class TemplateSite {
 public:
  TemplateSite(Project& project, ServerFolder folder);

  /// The app that `path` is a template of; null if it is none.
  static TemplateSite* Of(Project& project, std::string_view path);

  ServerApp& app() { return app_; }
  FormClasses& form_classes() { return form_classes_; }
  const Dialect& dialect() const { return *dialect_; }

  const PageTemplate& Scanned(std::string_view path) { return Scan(path); }
  /// With its `nodes`, which are empty if it is refused.
  const PageTemplate& Parsed(std::string_view path);

  /// The file that holds the template which `from` calls `name`; or empty.
  std::string_view Resolve(std::string_view name, std::string_view from);
  /// The template of a tag such as `x-form.input`; or empty.
  std::string_view ComponentOfTag(std::string_view tag, std::string_view from);

  /// The templates that include `path`, call its macros or use it as a component, once per place.
  const std::vector<std::string_view>& UsersOf(std::string_view path);
  /// `path` and all that it extends or includes, nearest first.
  std::vector<std::string_view> RenderedWith(std::string_view path);
  /// The outermost template that leads to `path`; one that a route renders if there is a choice.
  std::string_view PageAround(std::string_view path);
  /// The route that shows the page, or null.
  const ServerRoute* RouteOf(std::string_view page);

  /// True if Turbo or the like takes over the app's forms.
  bool InterceptsForms();

 private:
  struct Links {
    std::vector<std::string_view> used;
    std::vector<std::string_view> users;
  };

  PageTemplate& Scan(std::string_view path);
  Links& LinksOf(std::string_view path);
  void AddLinks(std::string_view path);

  ServerApp app_;
  FormClasses form_classes_{app_};
  const Dialect* dialect_;
  std::map<std::string, std::string> inclusion_tags_;
  std::map<std::string_view, PageTemplate> templates_;
  std::map<std::string_view, Links> links_;
  std::optional<std::multimap<std::string, std::string_view, std::less<>>> definitions_;
  std::optional<std::map<std::string_view, const ServerRoute*>> routes_;
  std::optional<bool> intercepts_forms_;
};

/// True for a template that a route sends without a layout, for Turbo to put into another page.
bool IsOnlyFrame(std::string_view text);

/// The names that an include may stand for.
std::vector<std::string> TemplateNamesIn(const Term& term);

}  // namespace toolsweep
