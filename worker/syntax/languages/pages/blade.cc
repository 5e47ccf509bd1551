// https://laravel.com/docs/blade
#include <re2/re2.h>

#include <set>

#include "support/script_text.h"
#include "support/text.h"
#include "worker/syntax/languages/pages/laravel_helpers.h"

namespace toolsweep {
namespace {

using BladeNames = std::set<std::string, std::less<>>;

/// A directive has content if the file ends it somewhere, which also holds for an app's own.
BladeNames PairedBladeDirectives(std::string_view text) {
  static const RE2 kEnd(R"(@end(\w+))", RE2::Latin1);
  BladeNames names = {"section", "hassection", "sectionmissing"};
  re2::StringPiece rest(text);
  for (std::string name; RE2::FindAndConsume(&rest, kEnd, &name);) names.insert(AsciiLower(name));
  return names;
}

/// The offset after the parenthesis that closes the one at `at`.
std::size_t EndOfBladeArguments(std::string_view text, std::size_t at) {
  for (int depth = 0; at < text.size();) {
    const std::size_t next = text[at] == '#' ? at : SkipQuotedOrRemark(text, at, Tongue::kPhp);
    if (text[at] == '(') ++depth;
    if (text[at] == ')' && --depth == 0) return at + 1;
    at = std::max(next, at + 1);
  }
  throw Unparsable("the arguments of a directive are never closed");
}

void ReadBladeDirective(Directive& directive, const std::string& name, std::string_view code) {
  using enum Directive::Kind;
  const Term items = ReadTerms(code, Tongue::kPhp);
  if (name.starts_with("for") || name == "while") {
    const std::size_t as = code.rfind(" as ");
    directive.kind = kLoop;
    directive.term = items.At(0);
    if (as != std::string_view::npos) directive.names = NamesIn(code.substr(as + 4), Tongue::kPhp);
  } else if (name.starts_with("include") || name == "component" || name == "extends" ||
             name == "livewire") {
    const std::size_t first = name == "includewhen" || name == "includeunless" ? 1 : 0;
    directive.kind = name == "extends" ? kExtends : kInclude;
    directive.term = items.At(first);
    directive.arguments = items.At(first + 1);
    if (name == "livewire") directive.term.text.insert(0, "livewire.");
  } else if (name == "each") {
    directive.kind = kInclude;
    directive.term = items.At(0);
    directive.names = {items.At(2).text};
  } else if (name == "section" || name == "yield") {
    directive.kind = kBlock;
    directive.name = items.At(0).text;
  } else if (name == "props") {
    directive.kind = kSet;
    directive.name = name;
    directive.arguments = items.At(0);
  } else if (directive.island.role == Island::Role::kOpen) {
    static const BladeNames kPlain = {"push", "prepend", "once", "slot", "pushonce", "fragment"};
    directive.kind = kPlain.contains(name) ? Directive::Kind::kPlain : kChoice;
  } else {
    directive.kind = kOutput;
    directive.term = {Term::Kind::kCall, name, {Term()}};
    directive.term.parts.insert(directive.term.parts.end(), items.parts.begin(), items.parts.end());
  }
}

/// Nothing for an `@word` that Blade leaves as it is, such as Alpine's `@click`.
std::optional<Island::Role> RoleOfBladeDirective(const std::string& name, std::string_view code,
                                                 bool has_arguments, const BladeNames& paired) {
  static const BladeNames kEnds = {"stop", "show", "append", "overwrite"};
  static const BladeNames kBare = {"csrf",     "parent",         "break",
                                   "continue", "livewirestyles", "livewirescripts"};
  if (name.starts_with("end") || kEnds.contains(name)) return Island::Role::kClose;
  if (name.starts_with("else") || name == "case" || name == "default" ||
      (name == "empty" && !has_arguments)) {
    return Island::Role::kBranch;
  }
  const bool has_short_form = name == "section" || name == "push" || name == "slot";
  if (paired.contains(name) && !(has_short_form && ReadTerms(code, Tongue::kPhp).At(1))) {
    return Island::Role::kOpen;
  }
  if (name == "lang" || name == "json" || name == "js") return Island::Role::kValue;
  return has_arguments || kBare.contains(name) ? std::optional(Island::Role::kStatement)
                                               : std::nullopt;
}

std::optional<Directive> ScanBladeDirective(std::string_view text, std::size_t at,
                                            const BladeNames& paired) {
  const std::string name = AsciiLower(LeadingWord(text.substr(at + 1)));
  if (name.empty() || name == "media" ||
      (at > 0 && (IsIdentifierByte(text[at - 1]) || text[at - 1] == '@'))) {
    return std::nullopt;
  }
  std::size_t end = at + 1 + name.size();
  const std::size_t open = std::min(text.find_first_not_of(" \t", end), text.size());
  const bool has_arguments = text.substr(open).starts_with('(');
  if (name == "verbatim" || (name == "php" && !has_arguments)) {
    return DirectiveAt(at, EndOfIsland(text, end, "@end" + name), Island::Role::kStatement);
  }
  if (has_arguments) end = EndOfBladeArguments(text, open);
  if (name == "php") return DirectiveAt(at, end, Island::Role::kStatement);
  const std::string_view code = has_arguments ? text.substr(open + 1, end - open - 2) : "";
  const std::optional<Island::Role> role = RoleOfBladeDirective(name, code, has_arguments, paired);
  if (!role) return std::nullopt;
  Directive directive = DirectiveAt(at, end, *role);
  if (role != Island::Role::kBranch && role != Island::Role::kClose)
    ReadBladeDirective(directive, name, code);
  return directive;
}

std::optional<Directive> ScanBladeIsland(std::string_view text, std::size_t at,
                                         const BladeNames& paired) {
  static const std::vector<std::tuple<std::string_view, std::string_view, bool>> kIslands = {
      {"{{--", "--}}", false}, {"@{{", "}}", false}, {"{{", "}}", true},
      {"{!!", "!!}", true},    {"<?=", "?>", true},  {"<?php", "?>", false}};
  for (const auto& [opener, closer, shows] : kIslands) {
    if (!text.substr(at).starts_with(opener)) continue;
    const std::size_t begin = at + opener.size();
    const std::size_t end = EndOfIsland(text, begin, closer);
    Directive directive =
        DirectiveAt(at, end, shows ? Island::Role::kValue : Island::Role::kStatement);
    if (!shows) return directive;
    directive.kind = Directive::Kind::kOutput;
    directive.term = ReadTerm(text.substr(begin, end - closer.size() - begin), Tongue::kPhp);
    // The form builders whose calls enclose a form.
    const bool is_of_form = directive.term.receiver().text == "Form" || directive.term.Link("form");
    if (is_of_form && (directive.term.text == "open" || directive.term.text == "model")) {
      directive.island.role = Island::Role::kOpen;
    }
    if (is_of_form && directive.term.text == "close") directive.island.role = Island::Role::kClose;
    return directive;
  }
  return text[at] == '@' ? ScanBladeDirective(text, at, paired) : std::nullopt;
}

std::vector<Directive> ScanBlade(std::string_view text) {
  const BladeNames paired = PairedBladeDirectives(text);
  std::vector<Directive> directives;
  for (std::size_t at = text.find_first_of("{@<"); at < text.size();
       at = text.find_first_of("{@<", at)) {
    std::optional<Directive> directive = ScanBladeIsland(text, at, paired);
    at = directive ? directive->island.span.end : at + 1;
    if (directive) directives.push_back(std::move(*directive));
  }
  return directives;
}

}  // namespace

const Dialect& BladeDialect() {
  static const Dialect kBlade{ScanBlade, RenderLaravelHelper, "{{ ", " }}", true, "."};
  return kBlade;
}

}  // namespace toolsweep
