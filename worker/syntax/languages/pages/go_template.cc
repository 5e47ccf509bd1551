// https://pkg.go.dev/text/template#hdr-Actions
#include "support/text.h"
#include "worker/syntax/languages/pages/directive.h"

namespace toolsweep {
namespace {

Term ReadGoPipeline(std::string_view code) { return ReadTerm(code, Tongue::kGoTemplate); }

/// `$a, $b := pipeline`, or only a pipeline, whose value becomes the dot.
void ReadGoBinding(Directive& directive, std::string_view code) {
  const std::size_t sign = code.starts_with('$') ? code.find(":=") : std::string_view::npos;
  directive.names = {"."};
  if (sign != std::string_view::npos) {
    directive.names = NamesIn(code.substr(0, sign), Tongue::kGoTemplate);
    code.remove_prefix(sign + 2);
  }
  directive.term = ReadGoPipeline(code);
}

void ReadGoAction(Directive& directive, std::string_view code) {
  using enum Directive::Kind;
  const std::string_view word = LeadingWord(code);
  const std::string_view rest = Trim(code.substr(word.size()));
  Island::Role& role = directive.island.role;
  role = Island::Role::kOpen;
  if (word == "end" || word == "else") {
    role = word == "end" ? Island::Role::kClose : Island::Role::kBranch;
  } else if (word == "if" || word == "with") {
    directive.kind = kChoice;
  } else if (word == "range") {
    directive.kind = kLoop;
    ReadGoBinding(directive, rest);
  } else if (word == "define" || word == "block") {
    directive.kind = word == "define" ? kMacro : kBlock;
    directive.name = ReadGoPipeline(rest).text;
  } else if (word == "template") {
    const Term items = ReadTerms(rest, Tongue::kGoTemplate);
    role = Island::Role::kStatement;
    directive.kind = kInclude;
    directive.term = items.At(0);
    // What follows the name may be a call without parentheses.
    Term dot = ReadGoPipeline(rest.substr(items.At(0).end));
    dot.key = ".";
    directive.arguments = {Term::Kind::kList, "", {std::move(dot)}};
  } else if (code.starts_with('$') && Contains(code, ":=")) {
    role = Island::Role::kStatement;
    directive.kind = kSet;
    ReadGoBinding(directive, code);
    directive.term.key = directive.names.empty() ? "" : directive.names.front();
    directive.arguments = {Term::Kind::kList, "", {directive.term}};
  } else {
    role = Island::Role::kValue;
    directive.kind = kOutput;
    directive.term = ReadGoPipeline(code);
  }
}

std::vector<Directive> ScanGoTemplate(std::string_view text) {
  std::vector<Directive> directives;
  for (std::size_t at = text.find("{{"); at < text.size(); at = text.find("{{", at)) {
    const std::size_t begin = at + (text.substr(at).starts_with("{{- ") ? 4 : 2);
    const bool is_remark = text.substr(begin).starts_with("/*");
    const std::size_t end =
        EndOfIsland(text, is_remark ? EndOfIsland(text, begin, "*/") : begin, "}}");
    Directive& directive = directives.emplace_back(DirectiveAt(at, end, Island::Role::kStatement));
    std::string_view code = text.substr(begin, end - 2 - begin);
    if (code.ends_with('-')) code.remove_suffix(1);
    if (!is_remark) ReadGoAction(directive, Trim(code));
    at = end;
  }
  return directives;
}

}  // namespace

const Dialect& GoDialect() {
  static const Dialect kGo{ScanGoTemplate, nullptr, "{{ ", " }}", false};
  return kGo;
}

}  // namespace toolsweep
