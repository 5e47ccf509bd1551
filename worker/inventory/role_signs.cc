#include "worker/inventory/role_signs.h"

#include <re2/re2.h>

#include "support/text.h"
#include "worker/inventory/words.h"

namespace toolsweep {

RoleNames RolesIn(std::string_view expression) {
  static const RE2 kRole(R"re(["']([A-Za-z][\w-]*)["']|\.([A-Z]\w*)\b)re");
  RoleNames roles;
  re2::StringPiece rest(expression);
  for (std::string quoted, member; RE2::FindAndConsume(&rest, kRole, &quoted, &member);) {
    roles.push_back(AsciiLower(quoted + member));
  }
  return roles;
}

RoleNames RolesOfTerm(std::string_view term) {
  static const RE2 kRoleTest(R"re((?i)role\s*[!=]==?(.*)|(?:roles\??\.includes|hasRole)\((.*))re");
  static const RE2 kAdmin(R"(\bis_?[aA]dmin\b)");
  std::string compared;
  std::string argument;
  if (RE2::PartialMatch(term, kRoleTest, &compared, &argument)) return RolesIn(compared + argument);
  return RE2::PartialMatch(term, kAdmin) ? RoleNames{"admin"} : RoleNames();
}

RoleNames RolesOfTag(std::string_view name, std::string_view attributes) {
  static const RE2 kAdmin(R"(RequireAdmin|Admin(?:Routes?|Guard|Only|Gate)|OnlyAdmin)");
  static const RE2 kRoles(
      R"re((?:^|\s)(allowedR|requiredR|r)oles?\s*=\s*("[^"]*"|'[^']*'|\{[^}]*\}))re");
  // Form controls have a `role` too, and a list of members is given their `roles`.
  static const NameSet kGuards =
      "guard gate route auth* protect* private secure* require* can restrict*";
  std::string start;
  std::string roles;
  if (RE2::PartialMatch(attributes, kRoles, &start, &roles) &&
      (start != "r" || HasWord(name, kGuards)))
    return RolesIn(roles);
  return RE2::FullMatch(name, kAdmin) ? RoleNames{"admin"} : RoleNames();
}

}  // namespace toolsweep
