#include "worker/survey/route_tree.h"

#include <re2/re2.h>

#include "support/script_text.h"
#include "support/text.h"

namespace toolsweep {

std::string JoinRoute(std::string_view parent, std::string_view child) {
  std::string path(child.starts_with('/') ? "" : parent);
  if (path.ends_with('*')) path.pop_back();
  if (path.ends_with('/')) path.pop_back();
  for (std::string_view segment : Split(child, '/')) {
    if (segment.ends_with('?')) continue;
    if (segment.starts_with(':')) {
      segment = segment.ends_with('*') ? "*" : segment.substr(0, segment.find('('));
    }
    path.append("/").append(segment);
  }
  return path.empty() ? "/" : path;
}

void PresumeSessions(RouteTree& tree) {
  static const RE2 kLogin(R"(/(?:log|sign)-?in$)");
  static const RE2 kPublic(R"(^/(?:\*?$|(?:public|shared?|embed)(?:/|$)))");
  bool has_login = false;
  for (const Route& route : tree.routes) {
    if (route.access.session && route.access.roles.empty()) return;
    has_login = has_login || (route.is_page && RE2::PartialMatch(route.path, kLogin));
  }
  if (!has_login) return;
  for (Route& route : tree.routes) {
    if (route.is_page && !IsForGuests(route.path) && !RE2::PartialMatch(route.path, kPublic)) {
      route.access.session = true;
    }
  }
}

std::string BaseOption(std::string_view code) {
  static const RE2 kBase(R"re(\bbase(?:[pP]ath|name)\s*[:=]\s*\{?\s*)re"
                         R"re((?:[\w.]+\s*(?:\|\||\?\?)\s*)?["'](/[^"']*?)/?["'])re",
                         RE2::Latin1);
  std::string base;
  if (Contains(code, "base")) RE2::PartialMatch(BlankComments(code), kBase, &base);
  return base == "/" ? "" : base;
}

}  // namespace toolsweep
