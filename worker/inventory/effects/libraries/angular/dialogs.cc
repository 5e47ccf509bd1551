#include "worker/inventory/effects/libraries/angular/dialogs.h"

#include <algorithm>

#include "worker/inventory/words.h"
#include "worker/syntax/languages/angular/workspace.h"

namespace toolsweep {
namespace {

/// A dialog that is opened from more places is a shared one, which each place gives its meaning.
constexpr std::size_t kMaxOpeningFiles = 8;

/// `open(Dialog)`, or `create({component: Dialog})`.
bool IsOpenedAsDialog(Node name) {
  static const NameSet kOpening = "open* show* create";
  const bool is_option = name.parent().Is(Syntax::kProperty);
  const Node call = is_option ? name.parent().parent().parent() : name.parent();
  return call.Is(Syntax::kCall) && kOpening.Has(call.first().text());
}

}  // namespace

std::vector<Node> MembersThatOpen(Evaluator& evaluator, Node dialog_class) {
  Project& project = evaluator.project();
  AngularWorkspace::Paths paths = AngularWorkspace::Of(project).Importers(dialog_class.text());
  std::vector<Node> members;
  if (paths.size() > kMaxOpeningFiles) return members;
  paths.emplace_back(dialog_class.file().path());
  for (const std::string_view path : paths) {
    for (Node name : project.Load(path).root().subtree()) {
      if (!name.Is(Syntax::kIdentifier) || name.text() != dialog_class.text() ||
          !IsOpenedAsDialog(name) || evaluator.Evaluate(name).node != dialog_class) {
        continue;
      }
      Node member = name;
      while (member && !member.parent().Is(Syntax::kClass)) member = member.parent();
      if (member && std::ranges::count(members, member) == 0) members.push_back(member);
    }
  }
  return members;
}

}  // namespace toolsweep
