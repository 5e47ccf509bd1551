#include "worker/syntax/server/route_parts.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxHelpers = 12;

/// The handler, then the functions and base classes of its file that it leads to.
std::vector<const ServerStatement*> WithHelpers(const ServerOutline& outline,
                                                const ServerStatement& handler) {
  static const RE2 kUse(R"((\w+)\(|[(, ]([A-Z]\w+)[,)])", RE2::Latin1);
  std::vector<const ServerStatement*> found = {&handler};
  for (std::size_t next = 0; next < found.size(); ++next) {
    re2::StringPiece rest(found[next]->whole);
    std::string called;
    std::string base;
    while (found.size() < kMaxHelpers && RE2::FindAndConsume(&rest, kUse, &called, &base)) {
      const ServerStatement* helper = FindDefinition(outline, called + base);
      // A method that shares its name with a model's, such as `edit`, is another action.
      const bool is_action = helper != nullptr && helper->head.starts_with("public ");
      if (helper != nullptr && !is_action && std::ranges::count(found, helper) == 0) {
        found.push_back(helper);
      }
    }
  }
  return found;
}

}  // namespace

std::string JoinServerPath(std::string_view prefix, std::string_view path) {
  static const RE2 kNamed(R"(\(\?P<(\w+)>(?:[^()]|\([^()]*\))*\)|<(?:[^<>:]+:)?(\w+)>)"
                          R"(|\{(\w+)(?:[:<.](?:[^{}]|\{[^{}]*\})*)?\})");
  static const RE2 kOptional(
      R"(/?\{\w+\?\}|\{\$\}|\([/.][^()]*\)\??|\(\?:[^()]*\)\?|^\^|\??\$$|\\|\?$)");
  static const RE2 kUnnamed(R"(\([^()]*\)|\*\w*)");
  std::string tail(path);
  RE2::GlobalReplace(&tail, kNamed, R"(:\1\2\3)");
  RE2::GlobalReplace(&tail, kOptional, "");
  RE2::GlobalReplace(&tail, kUnnamed, ":value");
  std::string joined(prefix);
  if (!joined.starts_with('/')) joined.insert(0, "/");
  if (tail.empty()) return joined;
  if (joined.ends_with('/')) joined.pop_back();
  return joined.append(tail.starts_with('/') ? "" : "/").append(tail);
}

void AddTemplate(ServerApp& app, ServerRoute& route, std::string_view name) {
  const std::string_view path = app.FindTemplate(name, route.file);
  if (!path.empty() && std::ranges::count(route.templates, path) == 0) {
    route.templates.push_back(path);
  }
}

void AddTemplatesNamedIn(ServerApp& app, ServerRoute& route, std::string_view code) {
  static const RE2 kName(
      R"re(["']([\w./@-]+\.(?:html?|jinja2?|j2|twig|njk|tmpl|gohtml|tpl))["'])re"
      R"re(|(?:\bview|[rR]ender\w*|ExecuteTemplate|HTML)\([^"'\n]*["']([\w./-]+)["'])re",
      RE2::Latin1);
  re2::StringPiece rest(code);
  std::string file;
  std::string name;
  while (RE2::FindAndConsume(&rest, kName, &file, &name)) {
    const bool has_dots_for_slashes = app.framework().markup == Tongue::kPhp;
    AddTemplate(app, route, has_dots_for_slashes ? ReplaceAll(name, ".", "/") : file + name);
  }
}

void SetHandler(ServerApp& app, ServerRoute& route, const ServerDefinition& handler) {
  if (!handler) return;
  route.handler = handler.statement->Defines();
  route.file = handler.file;
  for (const ServerStatement* part : WithHelpers(app.Outline(handler.file), *handler.statement)) {
    route.code.append(part->whole).push_back('\n');
    if (part->IsClass())
      AddGuards(route, part->head.substr(std::min(part->head.find('('), part->head.size())));
  }
  for (const std::string_view decorator : handler.statement->decorators) {
    if (!Contains(decorator, "/")) AddGuards(route, decorator);
  }
  AddTemplatesNamedIn(app, route, route.code);
  // Go code often keeps the names of its templates in constants.
  static const RE2 kConstant(R"re((?m)^\s*(?:const )?(\w+)(?: +[\w.]+)? += "(\w+/[\w/]+)"$)re",
                             RE2::Latin1);
  re2::StringPiece rest(handler.file.ends_with(".go") ? app.Text(handler.file) : "");
  std::string constant;
  for (std::string name; RE2::FindAndConsume(&rest, kConstant, &constant, &name);) {
    if (Contains(route.code, constant + ")") || Contains(route.code, constant + ","))
      AddTemplate(app, route, name);
  }
}

void AddGuards(ServerRoute& route, std::string_view names) {
  static const RE2 kSession(
      R"((?i)(?:login|auth|permissions?|roles?|admin|staff_member)_?required|user_?passes_?test)"
      R"(|require\w*(?:login|logged|auth|user|sign|admin)|\bauth(?:enticated?|enticate_\w+)?\b)"
      R"(|\bprotected\b|IsGranted)");
  static const RE2 kRole(
      R"((?i)(admin|staff|superuser)\w*required|(?:require|is)_?(admin|staff))"
      R"(|(?:role:|ROLE_|roles?_required\(["'])(admin|staff|moderator|manager))");
  std::string by_suffix;
  std::string by_prefix;
  std::string by_name;
  if (RE2::PartialMatch(names, kRole, &by_suffix, &by_prefix, &by_name)) {
    route.roles = {AsciiLower(by_suffix + by_prefix + by_name)};
  }
  if (!route.roles.empty() || RE2::PartialMatch(names, kSession)) route.needs_session = true;
}

std::string HttpMethodNamed(std::string_view word) {
  const std::string lower = AsciiLower(word);
  for (const char* method : {"GET", "POST", "PUT", "PATCH", "DELETE"}) {
    if (lower == AsciiLower(method)) return method;
  }
  return {};
}

std::string SingularResource(std::string_view plural) {
  if (plural.ends_with("ies")) return std::string(plural.substr(0, plural.size() - 3)) + "y";
  for (const char* ending : {"sses", "xes", "ches", "shes", "tuses"}) {
    if (plural.ends_with(ending)) return std::string(plural.substr(0, plural.size() - 2));
  }
  const bool is_plural = plural.ends_with('s') && !plural.ends_with("ss");
  return std::string(plural.substr(0, plural.size() - (is_plural ? 1 : 0)));
}

std::string PluralResource(std::string_view singular) {
  static const RE2 kConsonantAndY("[^aeiou]y$");
  static const RE2 kHissing("(?:ss|us|x|ch|sh)$");
  const std::string word(singular);
  if (RE2::PartialMatch(word, kConsonantAndY)) return word.substr(0, word.size() - 1) + "ies";
  if (RE2::PartialMatch(word, kHissing)) return word + "es";
  return word.ends_with('s') ? word : word + "s";
}

}  // namespace toolsweep
