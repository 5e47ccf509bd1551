// https://guides.rubyonrails.org/layouts_and_rendering.html
#include <re2/re2.h>

#include <set>

#include "support/slug.h"
#include "support/text.h"
#include "worker/syntax/languages/pages/rails_helpers.h"
#include "worker/syntax/server/route_parts.h"

namespace toolsweep {
namespace {

/// `DS::MenuItem` is rendered by "ds/menu_item" or "ds/menu_item_component".
std::string TemplateOfComponent(const Term& type) {
  std::vector<std::string> folders;
  const std::string dotted = type.Dotted();
  for (const std::string_view name : Split(dotted, '.'))
    folders.push_back(ReplaceAll(Slug(name), "-", "_"));
  return folders.empty() ? "" : folders.back();
}

/// `render "form", post: @post`, `render partial: "row", collection: rows`, `render @posts`.
void ReadRender(Directive& directive, const Term& call) {
  directive.kind = Directive::Kind::kInclude;
  const Term& first = call.At(0);
  for (const char* option : {"partial", "template", "layout"}) {
    if (call.Named(option)) directive.term = call.Named(option);
  }
  directive.arguments = call.Named("locals") ? call.Named("locals") : call;
  if (first.text == "new") {
    directive.term = {Term::Kind::kText, TemplateOfComponent(first.receiver())};
    directive.arguments = first;
  } else if (first.Is(Term::Kind::kName) || first.Is(Term::Kind::kMember)) {
    const std::string records = ReplaceAll(first.text, "@", "");
    const std::string record = SingularResource(records);
    directive.term = {Term::Kind::kText, PluralResource(record) + "/" + record};
    if (record != records) directive.names = {record};
  } else if (first) {
    directive.term = first;
  }
  if (call.Named("collection")) {
    const std::string& partial = directive.term.text;
    directive.names = {call.Named("as") ? call.Named("as").text
                                        : partial.substr(partial.rfind('/') + 1)};
  }
}

/// Whether the code leaves a block open, and the block's parameters.
bool OpensRubyBlock(std::string_view code, std::string& parameters) {
  static const RE2 kOpens(R"((?:\bdo|\{)\s*(?:\|([^|]*)\|)?\s*(?:#[^\n"']*)?$)", RE2::Latin1);
  return RE2::PartialMatch(code, kOpens, &parameters);
}

void ReadRubyStatement(Directive& directive, std::string_view code, bool shows) {
  using enum Directive::Kind;
  static const RE2 kLoops("each.*|map|times|upto|find_each|with_index");
  static const RE2 kAssigns(R"(^(@?\w+)\s*(?:\|\|)?=[^=~])", RE2::Latin1);
  std::string parameters;
  const bool opens = OpensRubyBlock(code, parameters);
  const Term term = ReadTerm(code, Tongue::kRuby);
  directive.island.role = opens   ? Island::Role::kOpen
                          : shows ? Island::Role::kValue
                                  : Island::Role::kStatement;
  if (std::string name; !opens && !shows && RE2::PartialMatch(code, kAssigns, &name)) {
    directive.kind = kSet;
    directive.arguments = {
        Term::Kind::kList, "", {ReadTerm(code.substr(code.find('=') + 1), Tongue::kRuby)}};
    directive.arguments.parts.front().key = name;
  } else if (term.text == "render" && term.Is(Term::Kind::kCall)) {
    ReadRender(directive, term);
  } else {
    const bool loops = opens && RE2::FullMatch(term.text, kLoops);
    directive.kind = loops ? kLoop : kOutput;
    directive.term = loops ? term.receiver() : term;
    directive.names = NamesIn(ReplaceAll(parameters, " ", ""), Tongue::kRuby);
    // A statement shows nothing, unless it fills a component's slot.
    if (!loops && !shows && !term.text.starts_with("with_")) directive.kind = kPlain;
  }
}

void ReadRuby(Directive& directive, std::string_view code, bool shows) {
  static const std::set<std::string_view> kChoices = {"if", "unless", "case", "begin"};
  static const std::set<std::string_view> kBranches = {"else", "elsif",  "when",
                                                       "in",   "rescue", "ensure"};
  static const RE2 kEndsItself(R"([\s;]end$)", RE2::Latin1);
  const std::string_view word = LeadingWord(code);
  if (word == "end" || code.starts_with('}')) {
    directive.island.role = Island::Role::kClose;
  } else if (kBranches.contains(word)) {
    directive.island.role = Island::Role::kBranch;
  } else if (!kChoices.contains(word) && word != "for" && word != "while") {
    ReadRubyStatement(directive, code, shows);
  } else if (!RE2::PartialMatch(code, kEndsItself)) {
    directive.island.role = Island::Role::kOpen;
    directive.kind = kChoices.contains(word) ? Directive::Kind::kChoice : Directive::Kind::kLoop;
  }
}

std::vector<Directive> ScanErb(std::string_view text) {
  std::vector<Directive> directives;
  for (std::size_t at = text.find("<%"); at < text.size(); at = text.find("<%", at)) {
    const std::size_t end = EndOfIsland(text, at + 2, "%>");
    Directive& directive = directives.emplace_back(DirectiveAt(at, end, Island::Role::kStatement));
    std::string_view code = text.substr(at + 2, end - at - 4);
    const bool shows = code.starts_with('=');
    code.remove_prefix(std::min(code.find_first_not_of("=-"), code.size()));
    if (code.ends_with('-')) code.remove_suffix(1);
    code = Trim(code);
    at = end;
    if (code.empty() || code.starts_with('#') || code.starts_with('%')) continue;
    directive.code_begin = static_cast<std::uint32_t>(code.data() - text.data());
    ReadRuby(directive, code, shows);
  }
  return directives;
}

}  // namespace

const Dialect& ErbDialect() {
  static const Dialect kErb{ScanErb, RenderRailsHelper, "<%= ", " %>", false};
  return kErb;
}

}  // namespace toolsweep
