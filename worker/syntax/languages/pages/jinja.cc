// The templates of Django, Jinja, Twig and Nunjucks.
#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "support/text.h"
#include "worker/syntax/languages/pages/form_objects.h"

namespace toolsweep {
namespace {

using JinjaTagNames = std::set<std::string, std::less<>>;

/// A tag has content if the file ends it somewhere, which also holds for an app's own tags.
JinjaTagNames PairedJinjaTags(std::string_view text) {
  static const RE2 kEnd(R"(\{%[-+~]?\s*end_?(\w+))", RE2::Latin1);
  JinjaTagNames names;
  re2::StringPiece rest(text);
  for (std::string name; RE2::FindAndConsume(&rest, kEnd, &name);) names.insert(name);
  return names;
}

/// Without the signs that control white space.
std::string_view InsideOfJinja(std::string_view island) {
  island = island.substr(2, island.size() - 4);
  if (island.find_first_of("-+~") == 0) island.remove_prefix(1);
  if (island.ends_with('-') || island.ends_with('~')) island.remove_suffix(1);
  return Trim(island);
}

/// `with a=1`, Twig's `with {a: 1}` and Django's old `with x as a`.
Term KeywordsOfTag(const Term& items) {
  Term keywords{Term::Kind::kList};
  for (std::size_t at = 0; at < items.parts.size(); ++at) {
    const Term& item = items.parts[at];
    if (!item.key.empty()) {
      keywords.parts.push_back(item);
    } else if (item.Is(Term::Kind::kList) && at > 0) {
      keywords.parts.insert(keywords.parts.end(), item.parts.begin(), item.parts.end());
    } else if (item.text == "as" && at > 0 && at + 1 < items.parts.size()) {
      keywords.parts.emplace_back(items.parts[at - 1]).key = items.parts[at + 1].text;
    }
  }
  return keywords;
}

/// Any other tag is a call: `{% url "home" %}` shows `url("home")`, or keeps it with `as name`.
void ReadCallingTag(Directive& directive, std::string_view name, Term items) {
  Term call{Term::Kind::kCall, std::string(name), {Term()}};
  const auto as = std::ranges::find(items.parts, "as", &Term::text);
  const bool is_kept = as != items.parts.end() && as + 1 != items.parts.end();
  if (is_kept) call.key = (as + 1)->text;
  std::move(items.parts.begin(), is_kept ? as : items.parts.end(), std::back_inserter(call.parts));
  directive.kind = is_kept ? Directive::Kind::kSet : Directive::Kind::kOutput;
  if (is_kept) {
    directive.arguments = {Term::Kind::kList, "", {std::move(call)}};
  } else {
    directive.term = std::move(call);
    if (directive.island.role == Island::Role::kStatement)
      directive.island.role = Island::Role::kValue;
  }
}

void ReadJinjaTag(Directive& directive, std::string_view name, std::string_view rest) {
  using enum Directive::Kind;
  if (name.starts_with("if") || name == "switch") {
    directive.kind = kChoice;
  } else if (const std::size_t in = rest.find(" in ");
             name == "for" && in != std::string_view::npos) {
    directive.kind = kLoop;
    directive.names = NamesIn(rest.substr(0, in), Tongue::kJinja);
    directive.term =
        ReadTerms(rest.substr(in + 4, rest.find(" if ") - in - 4), Tongue::kJinja).At(0);
  } else if (name == "include" || name == "embed" || name == "extends" || name == "import" ||
             name == "from") {
    const Term items = ReadTerms(rest, Tongue::kJinja);
    directive.kind = name == "extends"                      ? kExtends
                     : name == "include" || name == "embed" ? kInclude
                                                            : kImport;
    directive.term = items.At(0);
    directive.arguments = KeywordsOfTag(items);
  } else if (name == "block") {
    directive.kind = kBlock;
    // Django allows any sign in the name, such as a hyphen.
    directive.name = rest.substr(0, rest.find_first_of(" \t\r\n"));
  } else if (name == "macro") {
    directive.kind = kMacro;
    directive.arguments = ReadTerm(rest, Tongue::kJinja);
    directive.name = directive.arguments.text;
  } else if (name == "set" || name == "with") {
    directive.kind = kSet;
    directive.arguments = KeywordsOfTag(ReadTerms(rest, Tongue::kJinja));
  } else if (name == "call") {
    directive.kind = kOutput;
    directive.term =
        ReadTerm(rest.substr(rest.starts_with('(') ? rest.find(')') + 1 : 0), Tongue::kJinja);
  } else if (name != "load") {
    ReadCallingTag(directive, name, ReadTerms(rest, Tongue::kJinja));
  }
}

Island::Role RoleOfJinjaTag(std::string_view name, std::string_view rest,
                            const JinjaTagNames& paired) {
  static const JinjaTagNames kBranches = {"else", "elif", "elseif", "empty", "plural"};
  if (kBranches.contains(name)) return Island::Role::kBranch;
  if (name.starts_with("end")) return Island::Role::kClose;
  // These have a short form without content as well.
  const bool is_short = (name == "set" && Contains(rest, "=")) ||
                        (name == "trans" && rest.find_first_of("\"'") == 0) ||
                        (name == "block" && Contains(rest, " "));
  const bool is_scoped = name == "block" && rest.ends_with(" scoped");
  return paired.contains(name) && (!is_short || is_scoped) ? Island::Role::kOpen
                                                           : Island::Role::kStatement;
}

Directive ScanJinjaTag(std::string_view text, std::size_t at, const JinjaTagNames& paired) {
  std::size_t end = EndOfIsland(text, at + 2, "%}");
  const std::string_view inside = InsideOfJinja(text.substr(at, end - at));
  const std::string_view name = LeadingWord(inside);
  const std::string_view rest = Trim(inside.substr(name.size()));
  if (name == "comment" || name == "verbatim" || name == "raw") {
    end = EndOfIsland(text, EndOfIsland(text, end, std::string("end").append(name)), "%}");
    return DirectiveAt(at, end, Island::Role::kStatement);
  }
  Directive directive = DirectiveAt(at, end, RoleOfJinjaTag(name, rest, paired));
  if (directive.island.role != Island::Role::kBranch &&
      directive.island.role != Island::Role::kClose) {
    ReadJinjaTag(directive, name, rest);
  }
  return directive;
}

Directive ScanJinjaOutput(std::string_view text, std::size_t at) {
  const std::size_t end = EndOfIsland(text, at + 2, "}}");
  Directive directive = DirectiveAt(at, end, Island::Role::kValue);
  directive.kind = Directive::Kind::kOutput;
  directive.term = ReadTerm(InsideOfJinja(text.substr(at, end - at)), Tongue::kJinja);
  // Twig's functions, of which Symfony's two enclose a form.
  if (directive.term.text == "form_start") directive.island.role = Island::Role::kOpen;
  if (directive.term.text == "form_end") directive.island.role = Island::Role::kClose;
  if (directive.term.text == "include" && directive.term.At(0)) {
    directive.kind = Directive::Kind::kInclude;
    directive.arguments = directive.term.At(1);
    directive.term = Term(directive.term.At(0));
  }
  return directive;
}

std::vector<Directive> ScanJinja(std::string_view text) {
  const JinjaTagNames paired = PairedJinjaTags(text);
  std::vector<Directive> directives;
  const std::size_t last_remark = text.rfind("#}");
  for (std::size_t at = text.find('{'); at < text.size(); at = text.find('{', at)) {
    const std::string_view opener = text.substr(at, 2);
    if (opener == "{%") {
      directives.push_back(ScanJinjaTag(text, at, paired));
    } else if (opener == "{{") {
      directives.push_back(ScanJinjaOutput(text, at));
    } else if (opener == "{#" && last_remark != std::string_view::npos && last_remark > at + 1) {
      directives.push_back(
          DirectiveAt(at, EndOfIsland(text, at + 2, "#}"), Island::Role::kStatement));
    } else {
      ++at;
      continue;
    }
    at = directives.back().island.span.end;
  }
  return directives;
}

}  // namespace

const Dialect& JinjaDialect() {
  static const Dialect kJinja{ScanJinja, RenderFormObject, "{{ ", " }}"};
  return kJinja;
}

}  // namespace toolsweep
