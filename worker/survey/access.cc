#include "worker/survey/access.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "support/hash.h"
#include "support/json.h"
#include "support/script_text.h"
#include "support/text.h"
#include "worker/inventory/role_signs.h"
#include "worker/inventory/words.h"
#include "worker/syntax/project.h"

namespace toolsweep {
namespace {

/// What one term of a condition, without its negation, says when it is true.
Access AccessOfTerm(std::string_view term) {
  static const RE2 kUser(
      R"((?i)(?:^|\.)(?:(?:current|auth)?user(?:id)?|me|viewer|session|(?:access|auth)token|)"
      R"((?:is|has)?(?:auth|authed|authenticated|loggedin|signedin|session))(?:\(\)|\??\.data)?$)");
  if (RoleNames roles = RolesOfTerm(term); !roles.empty()) return {true, std::move(roles)};
  return {RE2::PartialMatch(term, kUser) || HasWord(term, "role roles"), {}};
}

/// Spares most tags the patterns below.
bool MayNameGuard(std::string_view name) {
  constexpr std::string_view kWords[] = {"Auth",  "Protected", "Private", "Secure", "Require",
                                         "Admin", "Guard",     "Gate",    "Route"};
  return !name.empty() && name[0] >= 'A' && name[0] <= 'Z' &&
         std::ranges::any_of(kWords, [&](std::string_view word) { return Contains(name, word); });
}

/// The end of the tag whose name ends at `from`.
std::size_t EndOfTag(std::string_view code, std::size_t from) {
  std::size_t at = from;
  while (at < code.size() && code[at] != '>') {
    if (code[at] == '{') at += BracketedText(code, at).size() + 1;
    at = at < code.size() ? std::max(at + 1, SkipCommentOrString(code, at)) : code.size();
  }
  return at;
}

/// True if nothing else is rendered before or after the element that starts at `open`.
bool WrapsAll(std::string_view code, std::size_t open, std::string_view name) {
  const std::size_t start = code.rfind("return", open);
  const std::size_t close = code.find(fmt::format("</{}>", name), open);
  if (start == std::string_view::npos || close == std::string_view::npos) return false;
  const std::string_view before = code.substr(start, open - start);
  static const RE2 kOnlyClosing(R"(^(?:\s*</[\w.]*>)+\s*[);}])");
  return !Contains(before, "</") && !Contains(before, "/>") &&
         RE2::PartialMatch(code.substr(close), kOnlyClosing);
}

Access AccessOfWrappers(std::string_view code) {
  Access access;
  // Each costs a search of the file, and a page's own guard is among the first.
  int role_checks_left = 16;
  for (auto at = code.find('<'); at != std::string_view::npos; at = code.find('<', at + 1)) {
    std::size_t end = at + 1;
    while (end < code.size() && IsIdentifierByte(code[end])) ++end;
    const std::string_view name = code.substr(at + 1, end - at - 1);
    if (!MayNameGuard(name)) continue;
    const std::size_t tag_end = EndOfTag(code, end);
    const Access guard = AccessOfTag(name, code.substr(end, tag_end - end));
    // A role check around one button says nothing about the page.
    if (guard.roles.empty() || (role_checks_left-- > 0 && WrapsAll(code, at, name)))
      access.Narrow(guard);
    at = tag_end;
  }
  return access;
}

std::uint32_t HashOfAccess(const Access& access) {
  return access == Access() ? 0 : static_cast<std::uint32_t>(HashOf(CompactJson(access.ToJson())));
}

}  // namespace

const FileQuestion kGuardsOfFile{
    .kind = "guards", .answer = [](const SourceText& source, std::string_view /*argument*/) {
      return HashOfAccess(AccessOfCode(source.text));
    }};

void Access::Narrow(const Access& inner) {
  session = session || inner.session;
  if (!inner.roles.empty()) roles = inner.roles;
}

Json Access::ToJson() const {
  if (roles.empty()) return session ? "session" : "none";
  Json list = Json::array();
  for (const std::string& role : roles) list.push_back("role:" + role);
  return list;
}

Access AccessOfTag(std::string_view name, std::string_view attributes) {
  static const RE2 kSession(
      R"((?:Protected|Private|Authenticated|Secured?)(?:Routes?|Layout|Outlet|Page|Wrapper|App)?|)"
      R"(Require[sd]?(?:Auth\w*|Login|User|Session|SignIn|Roles?)|)"
      R"((?:Auth|Authentication|Session|Login|Role)(?:Guard|Gate|Required)|AuthenticationWrapper)");
  static const RE2 kOpenToAll(
      R"(NON_?AUTH|UNAUTH|PUBLIC|GUEST|["'](?:public|guest)["']|=\{false\})");
  if (!MayNameGuard(name) || IsForGuests(name)) return {};
  if (RoleNames roles = RolesOfTag(name, attributes); !roles.empty())
    return {true, std::move(roles)};
  return {RE2::FullMatch(name, kSession) && !RE2::PartialMatch(attributes, kOpenToAll), {}};
}

Access AccessOfSegment(std::string_view segment) {
  static const RE2 kGroup(
      R"([_(]+(?:authenticated|authed|protected|private|signed-?in|logged-?in)\)?)");
  return {segment.find_first_of("_(") == 0 && RE2::FullMatch(segment, kGroup), {}};
}

Access AccessOfCondition(std::string_view condition, bool holds) {
  // Each term of `a && b` is known where it holds, and each of `a || b` where it fails.
  std::string terms = ReplaceAll(condition, holds ? "&&" : "||", "\x01");
  Access access;
  for (std::string_view term : Split(terms, '\x01')) {
    // Waiting for the session to load does not weaken a check of it.
    static const RE2 kNotLoading(R"((?i)^\s*!\s*[\w.]*(?:loading|pending)\s*&&)");
    re2::StringPiece rest(term);
    RE2::Consume(&rest, kNotLoading);
    term = Trim(std::string_view(rest.data(), rest.size()));
    if (Contains(term, "&&") || Contains(term, "||")) continue;
    const bool negated = term.starts_with('!') || Contains(term, "!=");
    if (negated != holds) access.Narrow(AccessOfTerm(term.substr(term.starts_with('!') ? 1 : 0)));
  }
  return access;
}

Access AccessOfCode(std::string_view code) {
  // `navigate()` counts only in an effect; in a handler it guards one action of a public page.
  static const RE2 kRedirect(
      R"(\bif\s*\(([^{};]*)\)\s*(?:\{[^{}]*?)?(?:(?:throw|return)\s*[({]?\s*)?)"
      R"((?:redirect\w*\s*[(:]|<(?:Navigate|Redirect)\w*)|)"
      R"(useEffect\(\s*\(\)\s*=>\s*\{[^{}]*?\bif\s*\(([^{};]*)\)\s*\{?[^{}]*?)"
      R"((?:navigate|\.push|\.replace)\(|)"
      R"(\breturn\s+\(?\s*([^?;{}<]*(?:\?\.[^?;{}<]*)*)\?\s[^;?]*:\s*\(?\s*<(?:Navigate|Redirect))",
      RE2::Latin1);
  static const RE2 kRequire(
      R"((?:await|=|default)\s+(require(?:User\w*|Auth\w*|Session|Login|Admin\w*|Role)|)"
      R"(withAuth|withPageAuthRequired|withAuthenticationRequired)\(([^()]*))",
      RE2::Latin1);
  const std::string text = BlankComments(code);
  Access access = AccessOfWrappers(text);
  re2::StringPiece rest(text);
  for (std::string leaves, in_effect, stays;
       RE2::FindAndConsume(&rest, kRedirect, &leaves, &in_effect, &stays);) {
    access.Narrow(AccessOfCondition(leaves, /*holds=*/false));
    access.Narrow(AccessOfCondition(in_effect, /*holds=*/false));
    access.Narrow(AccessOfCondition(stays, /*holds=*/true));
  }
  rest = text;
  for (std::string name, arguments; RE2::FindAndConsume(&rest, kRequire, &name, &arguments);) {
    access.session = true;
    if (Contains(name, "Admin")) access.roles = {"admin"};
    if (Contains(name, "Role")) access.Narrow({true, RolesIn(arguments)});
  }
  return access;
}

Access AccessOfFile(Project& project, std::string_view path) {
  Access access;
  project.Ask(kGuardsOfFile, "", path, [&](const SourceText& source) {
    access = AccessOfCode(source.text);
    return HashOfAccess(access);
  });
  return access;
}

Access AccessOfRouteMeta(std::string_view code) {
  static const RE2 kSession(
      R"re((?i)\b(?:(?:requires?|needs?)_?(?:auth\w*|login|user)|(?:auth|login)_?(?:required|only)?|authenticated|protected)\s*:\s*true|)re"
      R"re(\bmiddleware\s*:[^\]}]*?["'](?:auth|authenticated|require-?auth|logged-?in|[\w-]*:auth)["'])re",
      RE2::Latin1);
  static const RE2 kAdmin(
      R"re((?i)\b(?:requires?|needs?|is|only)?_?admin\w*\s*:\s*true|\bmiddleware\s*:[^\]}]*?["'](?:is-?)?admin(?:-only)?["'])re",
      RE2::Latin1);
  static const RE2 kRoles(
      R"re(\b(?:allowed|required)?[rR]oles?\s*:\s*(?:\[[^\]]*\]|["'][^"']*["']))re", RE2::Latin1);
  Access access{RE2::PartialMatch(code, kSession), {}};
  if (RE2::PartialMatch(code, kAdmin)) access = {true, {"admin"}};
  if (re2::StringPiece roles; kRoles.Match(code, 0, code.size(), RE2::UNANCHORED, &roles, 1))
    access.Narrow(AccessOfCondition(
        fmt::format("hasRole({})", std::string_view(roles.data(), roles.size())), true));
  return access;
}

bool IsForGuests(std::string_view name) {
  static const RE2 kGuest(
      R"(^(?:Guest|Public|Anonymous|Unauth|NonAuth|RedirectIf|Require(?:Guest|Anon))|)"
      R"(/(?:auth|log-?in|sign-?in|sign-?up|register|(?:forgot|reset)-password)(?:/|$))");
  return RE2::PartialMatch(name, kGuest);
}

}  // namespace toolsweep
