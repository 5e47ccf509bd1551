#include "worker/syntax/module_clause.h"

#include "support/text.h"

namespace toolsweep {
namespace {

std::string_view TakeWord(ScriptTokens& tokens, ModuleClause& clause) {
  // Beyond ASCII there are spaces too, which only the grammar can tell from letters.
  if (!IsWordToken(tokens.Peek()) || !IsAscii(tokens.Peek())) clause.is_regular = false;
  return tokens.Next();
}

void ReadSpecifier(ScriptTokens& tokens, ModuleClause& clause) {
  clause.specifier = tokens.AcceptString();
  if (clause.specifier.empty()) clause.is_regular = false;
}

}  // namespace

ModuleClause ReadImportClause(ScriptTokens& tokens) {
  ModuleClause clause;
  if (IsStringToken(tokens.Peek())) {
    ReadSpecifier(tokens, clause);
    return clause;
  }
  const bool only_types = tokens.Accept("type");
  do {
    const std::string_view first = tokens.Peek();
    if (tokens.Accept("{")) {
      ReadNameList(tokens, clause);
      continue;
    }
    const bool is_whole = tokens.Accept("*");
    if (is_whole && !tokens.Accept("as")) clause.is_regular = false;
    const std::string_view alias = TakeWord(tokens, clause);
    clause.names.push_back({tokens.Since(first), is_whole ? kWholeModule : "default", alias});
  } while (tokens.Accept(","));
  for (ModuleClause::Name& name : clause.names) name.is_type = name.is_type || only_types;
  if (tokens.Accept("from")) {
    ReadSpecifier(tokens, clause);
  } else {
    clause.is_regular = false;
  }
  return clause;
}

ModuleClause ReadExportClause(ScriptTokens& tokens) {
  ModuleClause clause;
  const std::string_view first = tokens.Next();
  if (first == "{") {
    ReadNameList(tokens, clause);
  } else {
    const std::string_view alias = tokens.Accept("as") ? TakeWord(tokens, clause) : kWholeModule;
    clause.names.push_back({tokens.Since(first), kWholeModule, alias});
  }
  if (tokens.Accept("from")) {
    ReadSpecifier(tokens, clause);
  } else if (first != "{") {
    clause.is_regular = false;
  }
  return clause;
}

void ReadNameList(ScriptTokens& tokens, ModuleClause& clause) {
  do {
    if (tokens.Accept("}")) return;
    const std::string_view first = TakeWord(tokens, clause);
    const std::string_view after = tokens.Peek();
    const bool is_type = first == "type" && after != "," && after != "}" && after != "as";
    const std::string_view name = is_type ? TakeWord(tokens, clause) : first;
    if (tokens.Peek() == ":") clause.is_regular = false;
    const std::string_view alias =
        tokens.Accept("as") || tokens.Accept(":") ? TakeWord(tokens, clause) : name;
    clause.names.push_back({tokens.Since(first), name, alias, is_type});
  } while (tokens.Accept(","));
  if (!tokens.Accept("}")) clause.is_regular = false;
}

}  // namespace toolsweep
