#include "worker/inventory/tools/roles.h"

#include <algorithm>

#include <fmt/format.h>

#include "support/text.h"
#include "worker/inventory/declarations.h"
#include "worker/inventory/elements/markup.h"
#include "worker/inventory/role_signs.h"

namespace toolsweep {
namespace {

constexpr int kMaxVariableHops = 2;

/// An expression as code, with the values of its constants in their place. Empty if one of its
/// roles is not known.
std::string SpelledRoles(Evaluator& evaluator, Node expression) {
  const Value& value = evaluator.Evaluate(expression);
  const Operand whole{expression};
  std::string spelled;
  for (const Operand& role : value.Is(Value::Kind::kArray) ? value.operands : Operands(&whole, 1)) {
    std::string_view name = evaluator.Evaluate(role).string();
    // Role.ADMIN names its role even if its value is a number or lives in a package.
    if (name.empty() && role.node.Is(Syntax::kMember) && IsCapitalised(role.node.text()))
      name = role.node.text();
    if (name.empty()) return {};
    spelled.append("'").append(name).append("' ");
  }
  return spelled;
}

RoleNames RolesOfWrapper(Evaluator& evaluator, Node element, Node inside) {
  if (inside.Is(Syntax::kAttribute) || IsHost(element)) return {};
  std::string attributes;
  for (Node attribute : element.children()) {
    if (attribute.Is(Syntax::kAttribute) && Contains(attribute.text(), "ole"))
      attributes +=
          fmt::format(" {}={{{}}}", attribute.text(), SpelledRoles(evaluator, attribute.first()));
  }
  return RolesOfTag(element.text(), attributes);
}

/// The roles that someone must have one of for `condition` to come out as `outcome`.
RoleNames RolesOfCondition(Evaluator& evaluator, Node condition, bool outcome, int hops = 0) {
  const std::string_view text = condition.text();
  const Node left = condition.first();
  const auto of = [&](Node part, bool wanted) {
    return RolesOfCondition(evaluator, part, wanted, hops);
  };
  if (condition.Is(Syntax::kUnary) && text == "!") return of(left, !outcome);
  if (condition.Is(Syntax::kBinary) && (text == "&&" || text == "||")) {
    RoleNames first = of(left, outcome);
    const RoleNames second = of(left.next(), outcome);
    if ((text == "&&") == outcome) return first.empty() ? second : first;
    if (first.empty() || second.empty()) return {};
    first.insert(first.end(), second.begin(), second.end());
    return first;
  }
  if (condition.Is(Syntax::kBinary)) {
    // `member.role` may be the role of a row in a list, not of the person who looks at it.
    static const NameSet kViewer = "user me session auth current viewer";
    const bool is_viewers =
        left.text() == "role" && (!left.first() || HasWord(left.first().source(), kViewer));
    const bool must_equal = text.starts_with(outcome ? "==" : "!=");
    return is_viewers && must_equal ? RolesIn(SpelledRoles(evaluator, left.next())) : RoleNames();
  }
  if (!outcome) return {};
  const std::string term = condition.Is(Syntax::kCall)
                               ? fmt::format("{}.{}({})", left.first().text(), left.text(),
                                             SpelledRoles(evaluator, left.next()))
                               : std::string(text);
  if (RoleNames roles = RolesOfTerm(term); !roles.empty()) return roles;
  const Declaration* declaration = DeclarationOf(condition);
  if (declaration == nullptr || hops == kMaxVariableHops ||
      !declaration->node.parent().Is(Syntax::kVariable))
    return {};
  return RolesOfCondition(evaluator, declaration->node.next(), true, hops + 1);
}

/// if (user.role !== "admin") return null;
RoleNames RolesOfEarlyReturns(Evaluator& evaluator, Node block, Node inside) {
  for (Node statement = block.first(); statement != inside; statement = statement.next()) {
    const Node branch = statement.child(1);
    const bool leaves = branch.Is(Syntax::kReturn) || branch.last().Is(Syntax::kReturn);
    if (!statement.Is(Syntax::kConditional) || !leaves) continue;
    if (RoleNames roles = RolesOfCondition(evaluator, statement.first(), false); !roles.empty())
      return roles;
  }
  return {};
}

RoleNames RolesOfGuard(Evaluator& evaluator, Node guard, Node inside) {
  if (inside.parent() != guard) return {};
  if (guard.Is(Syntax::kElement)) return RolesOfWrapper(evaluator, guard, inside);
  if (guard.Is(Syntax::kBlock)) return RolesOfEarlyReturns(evaluator, guard, inside);
  const bool is_condition =
      guard.Is(Syntax::kConditional) || (guard.Is(Syntax::kBinary) && guard.text() == "&&");
  if (!is_condition || inside == guard.first()) return {};
  return RolesOfCondition(evaluator, guard.first(), inside == guard.child(1));
}

/// `user`, `$page.data.session` or `auth.isLoggedIn`, but not `comment.user` or the `user` of a
/// row.
bool NamesSession(Node value) {
  static const NameSet kFlags =
      "*sAuthenticated *sAuthorized *sLoggedIn *sSignedIn loggedIn signedIn authenticated "
      "*currentUser *authUser";
  static const NameSet kPeople = "user $user session $session me viewer";
  static const NameSet kHolders = "data locals props auth $auth session *Store store state";
  if (value.Is(Syntax::kCall) && !value.child(1)) value = value.first();
  if (kFlags.Has(value.text()) && !value.Is(Syntax::kString)) return true;
  if (!kPeople.Has(value.text())) return false;
  if (value.Is(Syntax::kMember)) return kHolders.Has(value.first().text());
  const Declaration* declared = value.file().Lookup(value.text(), value);
  return value.Is(Syntax::kIdentifier) && (declared == nullptr || !MapCallOf(declared->scope));
}

bool ImpliesSession(Node condition, bool outcome) {
  const Node left = condition.first();
  if (condition.Is(Syntax::kUnary) && condition.text() == "!")
    return ImpliesSession(left, !outcome);
  if (!condition.Is(Syntax::kBinary)) return outcome && NamesSession(condition);
  return condition.text() == (outcome ? "&&" : "||") &&
         (ImpliesSession(left, outcome) || ImpliesSession(left.next(), outcome));
}

}  // namespace

bool IsShownOnlyInSession(Context& context, Node element) {
  const std::vector<Node> around = Surroundings(context, element);
  for (std::size_t at = 1; at < around.size(); ++at) {
    const Node guard = around[at];
    const Node inside = around[at - 1];
    const bool is_condition =
        guard.Is(Syntax::kConditional) || (guard.Is(Syntax::kBinary) && guard.text() == "&&");
    if (is_condition && inside.parent() == guard && inside != guard.first() &&
        ImpliesSession(guard.first(), inside == guard.child(1))) {
      return true;
    }
  }
  return false;
}

bool SendsStrangersAway(const Trace& trace) {
  return std::ranges::any_of(trace.effects, [](const Effect& effect) {
    return effect.Is(Effect::Kind::kState) && effect.name == kSendsToSignIn;
  });
}

std::vector<std::string> RolesAround(Context& context, Node element) {
  const std::vector<Node> around = Surroundings(context, element);
  for (std::size_t at = 1; at < around.size(); ++at) {
    RoleNames roles = RolesOfGuard(context.evaluator(), around[at], around[at - 1]);
    if (!roles.empty()) return roles;
  }
  return {};
}

}  // namespace toolsweep
