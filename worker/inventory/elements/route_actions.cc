#include "worker/inventory/elements/route_actions.h"

#include "support/text.h"
#include "worker/inventory/words.h"

namespace toolsweep {
namespace {

/// The branch of an action for one `intent`: a case, or what follows a comparison with it.
Node BranchOfIntent(Evaluator& evaluator, Node action, std::string_view intent) {
  for (Node node : action.subtree()) {
    const bool compares = node.Is(Syntax::kConditional) && node.first().text().starts_with("==");
    if (!compares && !node.Is(Syntax::kCase)) continue;
    const Node value = compares ? node.first().last() : node.first();
    if (evaluator.Evaluate(value).string() == intent) return compares ? node.child(1) : node;
  }
  return {};
}

bool ChoosesByIntent(Node action) {
  return Contains(action.source(), "intent") || Contains(action.source(), "_action") ||
         Contains(action.source(), "switch") || Contains(action.source(), ".method");
}

/// The app's own functions that the code calls to do its work, such as `deleteContact`.
void AddWorkingCalls(Node code, std::vector<std::string>& names) {
  static const NameSet kWorking =
      "add* archive* create* delete* destroy* login remove* signup update*";
  static const NameSet kAround = "*Session *Toast *Headers *Cookie *Error";
  for (Node node : code.subtree()) {
    const Node callee = node.Is(Syntax::kCall) ? node.first() : Node();
    if (callee.Is(Syntax::kIdentifier) && kWorking.Has(callee.text()) &&
        !kAround.Has(callee.text()))
      names.emplace_back(callee.text());
  }
}

}  // namespace

void DescribeRouteAction(Context& context, const Binding& binding, Trace& trace) {
  const SourceFile& file = binding.node.file();
  for (Effect& request : trace.effects) {
    if (!request.Is(Effect::Kind::kWrite) || !request.path.empty() || request.remote_code ||
        request.method.empty() || file.is_html() || &request.trail.back().file() != &file)
      continue;
    const bool is_routers = request.trail.back().Is(Syntax::kElement) ||
                            request.trail.back().first().text() == "submit";
    Node code;
    for (const char* name : {"clientAction", "action"}) {
      const Value& action = context.evaluator().Evaluate(
          is_routers ? context.project().FindExport(file, name).node : Node());
      if (action.Is(Value::Kind::kFunction)) code = action.node;
    }
    const std::string intent = request.names.empty() ? "" : request.names.back();
    if (ChoosesByIntent(code))
      code = intent.empty() ? Node() : BranchOfIntent(context.evaluator(), code, intent);
    request.remote_code = code;
    AddWorkingCalls(code, request.names);
  }
}

}  // namespace toolsweep
