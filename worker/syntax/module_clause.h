// What follows `import` or `export`, read without a parse.
#pragma once

#include <string_view>
#include <vector>

#include "worker/syntax/script_tokens.h"

namespace toolsweep {

/// Stands for all that a module exports.
inline constexpr std::string_view kWholeModule = "*";

struct ModuleClause {
  /// `name as alias`. Without an `as` the two are the same.
  struct Name {
    std::string_view source;
    std::string_view name;
    std::string_view alias;
    bool is_type = false;
  };

  std::vector<Name> names;
  /// Empty without a `from`.
  std::string_view specifier;
  /// False if a token was out of place, so that the rest is a guess.
  bool is_regular = true;
};

/// `type A, {b as c} from "./d"` and the like, or only the string.
ModuleClause ReadImportClause(ScriptTokens& tokens);

/// `{a as b}` or `* as c`, and a `from` if there is one.
ModuleClause ReadExportClause(ScriptTokens& tokens);

/// `a, b as c, type D }`, and the simple forms of a destructuring pattern.
void ReadNameList(ScriptTokens& tokens, ModuleClause& clause);

}  // namespace toolsweep
