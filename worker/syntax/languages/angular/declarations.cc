#include "worker/syntax/languages/angular/declarations.h"

#include <re2/re2.h>

#include "support/paths.h"
#include "support/script_text.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// What lies between the quotes of a literal; nothing for any other expression.
std::optional<std::string_view> UnquotedOption(std::string_view value) {
  if (value.size() < 2 || !Contains("'\"`", value.substr(0, 1)) || value.back() != value.front())
    return std::nullopt;
  return value.substr(1, value.size() - 2);
}

/// The value of a key of the object itself, whatever its strings and inner objects hold.
std::string_view DecoratorOption(std::string_view object, std::string_view key) {
  bool starts_entry = true;
  for (std::size_t at = 0; at < object.size();) {
    const char byte = object[at];
    const std::string_view rest = object.substr(at);
    if (starts_entry && rest.starts_with(key) && Trim(rest.substr(key.size())).starts_with(':'))
      return PropertyText(rest, key);
    if (byte > ' ') starts_entry = byte == ',';
    const bool opens = byte == '(' || byte == '[' || byte == '{';
    at = opens ? at + BracketedText(object, at).size() + 2
               : std::max(at + 1, SkipCommentOrString(object, at));
  }
  return {};
}

/// "app-row, tr[appRow]" has a tag and an attribute.
void ReadAngularSelector(std::string_view selector, AngularDeclaration& declaration) {
  static const RE2 kAttribute(R"(^[\w-]*\[([\w-]+))");
  static const RE2 kTag(R"(^([\w-]+)(?:$|:not))");
  for (const std::string_view part : Split(selector, ',')) {
    std::string name;
    if (RE2::PartialMatch(Trim(part), kAttribute, &name)) {
      declaration.attributes.push_back(name);
    } else if (RE2::PartialMatch(Trim(part), kTag, &name)) {
      declaration.tags.push_back(name);
    }
  }
}

std::string ClickListenerIn(std::string_view code) {
  static const RE2 kListener(
      R"re(@HostListener\(\s*["']click["'][^)]*\)\s*(?:(?:public|protected|private|async)\s+)*)re"
      R"re((\w+)|["']\(click\)["']\s*:\s*["'](\w+)\()re",
      RE2::Latin1);
  std::string decorated;
  std::string listed;
  if (Contains(code, "HostListener") || Contains(code, "host:"))
    RE2::PartialMatch(code, kListener, &decorated, &listed);
  return decorated + listed;
}

/// The offset of the parenthesis of the next decorator from `from` on, or the end of the code.
std::size_t NextAngularDecorator(std::string_view code, std::size_t from) {
  while (from < code.size()) {
    const std::string_view rest = code.substr(from);
    if (rest.starts_with("@Component(") || rest.starts_with("@Directive("))
      return from + rest.find('(');
    from = std::max(from + 1, SkipCommentOrString(code, from));
  }
  return code.size();
}

}  // namespace

std::vector<AngularDeclaration> ScanAngularDeclarations(std::string_view path,
                                                        std::string_view text) {
  static const RE2 kClass(R"((\bexport\s+default\s+)?(?:abstract\s+)?\bclass\s+([\w$]+))",
                          RE2::Latin1);
  std::vector<AngularDeclaration> declarations;
  if (!Contains(text, "@Component(") && !Contains(text, "@Directive(")) return declarations;
  const std::string blanked = BlankComments(text);
  const std::string_view code = blanked;
  for (std::size_t open = NextAngularDecorator(code, 0); open < code.size();) {
    const std::size_t begin = open;
    const std::string_view arguments = BracketedText(code, open);
    const std::size_t after = open + 1 + arguments.size();
    open = NextAngularDecorator(code, after);

    AngularDeclaration declaration{.path = std::string(path)};
    std::string default_export;
    if (!Trim(arguments).starts_with('{') ||
        !RE2::PartialMatch(code.substr(after, open - after), kClass, &default_export,
                           &declaration.class_name)) {
      continue;
    }
    declaration.is_default_export = !default_export.empty();
    const std::string_view options = BracketedText(arguments, arguments.find('{'));
    ReadAngularSelector(UnquotedOption(DecoratorOption(options, "selector")).value_or(""),
                        declaration);
    if (const auto url = UnquotedOption(DecoratorOption(options, "templateUrl"))) {
      declaration.template_path = JoinPath(DirName(path), *url);
    } else if (const auto markup = UnquotedOption(DecoratorOption(options, "template"))) {
      const auto start = static_cast<std::uint32_t>(markup->data() - code.data());
      declaration.inline_template = {start, start + static_cast<std::uint32_t>(markup->size())};
    }
    declaration.click_listener = ClickListenerIn(code.substr(begin, open - begin));
    declarations.push_back(std::move(declaration));
  }
  return declarations;
}

}  // namespace toolsweep
