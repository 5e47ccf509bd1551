#include "worker/syntax/server/term.h"

#include <algorithm>

namespace toolsweep {
namespace {

const Term kAbsentTerm;

std::size_t OffsetAfter(std::string_view code, std::string_view closer, std::size_t from) {
  const std::size_t at = code.find(closer, from);
  return at == std::string_view::npos ? code.size() : at + closer.size();
}

/// Ruby's `"#{t("key")}"` holds quotes of its own.
std::size_t SkipQuoted(std::string_view code, std::size_t at, Tongue tongue) {
  const char quote = code[at];
  const bool may_span_lines = quote == '`' || tongue == Tongue::kPhp || tongue == Tongue::kJinja;
  const bool interpolates = tongue == Tongue::kRuby && quote == '"';
  int depth = 0;
  for (++at; at < code.size(); ++at) {
    if (code[at] == '\n' && !may_span_lines) return at;
    if (code[at] == quote && depth == 0) return at + 1;
    if (code[at] == '\\' && quote != '`') {
      ++at;
    } else if (interpolates && code[at] == '{' && (depth > 0 || code[at - 1] == '#')) {
      ++depth;
    } else if (code[at] == '}' && depth > 0) {
      --depth;
    }
  }
  return code.size();
}

}  // namespace

const Term& Term::receiver() const {
  return Is(Kind::kCall) || Is(Kind::kMember) ? parts.front() : kAbsentTerm;
}

std::span<const Term> Term::arguments() const {
  if (Is(Kind::kCall)) return std::span(parts).subspan(1);
  return Is(Kind::kList) ? std::span(parts) : std::span<const Term>();
}

const Term& Term::At(std::size_t position) const {
  for (const Term& argument : arguments()) {
    if (argument.key.empty() && position-- == 0) return argument;
  }
  return kAbsentTerm;
}

const Term& Term::Named(std::string_view keyword) const {
  const std::span<const Term> all = arguments();
  const auto found = std::ranges::find(all, keyword, &Term::key);
  return found == all.end() ? kAbsentTerm : *found;
}

const Term& Term::Given(std::string_view keyword, std::size_t position) const {
  const Term& named = Named(keyword);
  return named ? named : At(position);
}

const Term& Term::Link(std::string_view name) const {
  const Term* link = this;
  while (*link && !(link->Is(Kind::kCall) && link->text == name)) link = &link->receiver();
  return *link;
}

std::string Term::Dotted() const {
  if (Is(Kind::kName)) return text;
  if (!Is(Kind::kMember) && !Is(Kind::kCall)) return {};
  const std::string start = receiver().Dotted();
  return start.empty() || start == "." ? start + text : start + "." + text;
}

std::vector<std::string> Term::Literals() const {
  if (Is(Kind::kText)) return {text};
  std::vector<std::string> literals;
  for (const Term& item : arguments()) {
    if (item.Is(Kind::kText)) literals.push_back(item.text);
  }
  return literals;
}

std::size_t SkipQuotedOrRemark(std::string_view code, std::size_t at, Tongue tongue) {
  const std::string_view rest = code.substr(at);
  const bool is_go = tongue == Tongue::kGo || tongue == Tongue::kGoTemplate;
  if (tongue == Tongue::kPython && (rest.starts_with(R"(""")") || rest.starts_with("'''"))) {
    return OffsetAfter(code, rest.substr(0, 3), at + 3);
  }
  if (rest.starts_with('"') || rest.starts_with('\'') || (is_go && rest.starts_with('`'))) {
    return SkipQuoted(code, at, tongue);
  }
  const bool has_slashes = is_go || tongue == Tongue::kPhp;
  if (has_slashes && rest.starts_with("/*")) return OffsetAfter(code, "*/", at + 2);
  const bool has_hashes = tongue == Tongue::kPython || tongue == Tongue::kRuby ||
                          (tongue == Tongue::kPhp && !rest.starts_with("#["));
  if ((has_slashes && rest.starts_with("//")) || (has_hashes && rest.starts_with('#'))) {
    return std::min(code.find('\n', at), code.size());
  }
  return at;
}

}  // namespace toolsweep
