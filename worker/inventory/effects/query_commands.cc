#include "worker/inventory/effects/query_commands.h"

#include <re2/re2.h>

namespace toolsweep {
namespace {

/// Whole names only, and none that is also a noun or an operator, such as `start`, `run` or `like`.
bool IsQueryCommand(std::string_view name) {
  static const NameSet kCommands =
      "activate approve deactivate delete destroy disable enable purge remove resend restart "
      "revoke subscribe sync toggle unsubscribe";
  return kCommands.Has(name);
}

std::string_view CommandInQueryObject(const LibraryCall& call, const Value& query) {
  static const NameSet kCarriers = "action cmd command do op operation";
  for (Node property : query.node.children()) {
    if (!property.Is(Syntax::kProperty)) continue;
    if (IsQueryCommand(property.text())) return property.text();
    if (!kCarriers.Has(property.text())) continue;
    const std::string_view value = call.Get(query, property.text()).string();
    if (IsQueryCommand(value)) return value;
  }
  // const params = {}; params.enable = ids;
  const Node variable = query.node.parent();
  const Node scope =
      variable.Is(Syntax::kVariable) ? variable.Enclosing(Syntax::kFunction) : Node();
  for (Node node : scope.subtree()) {
    const Node member = node.Is(Syntax::kAssign) ? node.first() : Node();
    if (member.Is(Syntax::kMember) && member.first().text() == variable.first().text() &&
        IsQueryCommand(member.text())) {
      return member.text();
    }
  }
  return {};
}

}  // namespace

std::string_view CommandInQuery(const LibraryCall& call, std::string_view url) {
  static const RE2 kKey(R"([?&](\w+)=)");
  for (re2::StringPiece rest = url, key; RE2::FindAndConsume(&rest, kKey, &key);) {
    if (const std::string_view name(key.data(), key.size()); IsQueryCommand(name)) return name;
  }
  for (std::size_t at = 0; at < call.arguments.size(); ++at) {
    const Value* options = OptionOf(call.Argument(at), Value::Kind::kObject);
    if (options == nullptr) continue;
    for (const char* name : {"params", "searchParams", "query", "data"}) {
      const Value* query = OptionOf(call.Get(*options, name), Value::Kind::kObject);
      const std::string_view command = query != nullptr ? CommandInQueryObject(call, *query) : "";
      if (!command.empty()) return command;
    }
  }
  return {};
}

}  // namespace toolsweep
