#include "worker/syntax/script_head.h"

#include <algorithm>

#include "support/text.h"
#include "worker/syntax/module_clause.h"
#include "worker/syntax/word_list.h"

namespace toolsweep {
namespace {

/// None of these can continue the statement before it.
bool StartsStatement(std::string_view token) {
  return IsAmong(token, "import export const type interface function class let var enum async @");
}

/// False for `B save` and `save(`, as when a type was left unfinished above some code. An opening
/// bracket as `last` stands for the pair.
bool MayFollowInType(std::string_view last, std::string_view token) {
  const bool ends_operand = IsWordToken(last) || IsStringToken(last) || IsAmong(last, "( [ {");
  if (!ends_operand || IsAmong(last, "extends keyof typeof infer readonly new import")) return true;
  return token == "extends" || !(IsWordToken(token) || IsStringToken(token) || token == "(");
}

/// A lone quote or slash is in no type, and a template within a template is cut at the wrong quote.
bool IsTrustworthy(std::string_view token) {
  if (token.size() < 2) return !token.empty() && !MayOpenCommentOrString(token[0]);
  return token[0] != '`' || std::ranges::count(token, '{') == std::ranges::count(token, '}');
}

int AnglesOpened(std::string_view last, std::string_view token) {
  return static_cast<int>(token == "<") - static_cast<int>(token == ">" && last != "=");
}

class HeadReader {
 public:
  HeadReader(TreeBuilder& builder, std::string_view script) : builder_(builder), tokens_(script) {
    tokens_.MoveTo(ByteOrderMarkSize(script));
  }

  std::size_t Read() {
    std::size_t end = 0;
    while (ReadStatement()) end = tokens_.offset();
    return end;
  }

 private:
  /// Appends nothing if it returns false.
  bool ReadStatement() {
    const std::string_view first = tokens_.Next();
    if (IsStringToken(first)) return ReadDirective(first);
    if (first == "import") return EndClause(Syntax::kImport, first, ReadImportClause(tokens_));
    if (first != "export") return SkipType(first);

    const std::string_view second = AtClause() ? "" : tokens_.Next();
    if (second.empty() || (second == "type" && AtClause()))
      return EndClause(Syntax::kExport, first, ReadExportClause(tokens_));
    if (!SkipType(second)) return false;
    builder_.Leaf(Syntax::kExport, builder_.SpanOf(tokens_.Since(first)));
    return true;
  }

  bool AtClause() const { return tokens_.Peek() == "{" || tokens_.Peek() == "*"; }
  bool AtLineBreak() const { return Contains(tokens_.Gap(), "\n"); }

  bool AcceptEnd() {
    if (tokens_.Accept(";")) return true;
    // The grammar counts a comment on the same line as part of the statement.
    const std::string_view gap = tokens_.Gap();
    return (gap.starts_with('\n') || gap.starts_with("\r\n")) &&
           (tokens_.Peek().empty() || StartsStatement(tokens_.Peek()));
  }

  bool ReadDirective(std::string_view quoted) {
    const std::string_view text = quoted.substr(1, quoted.size() - 2);
    if (quoted[0] == '`' || !text.starts_with("use ") || !AcceptEnd()) return false;
    builder_.Leaf(Syntax::kString, builder_.SpanOf(quoted), builder_.DecodeEscapes(text));
    return true;
  }

  bool EndClause(Syntax kind, std::string_view first, const ModuleClause& clause) {
    if (!clause.is_regular || !AcceptEnd()) return false;
    builder_.Open(kind, builder_.SpanOf(tokens_.Since(first)),
                  builder_.DecodeEscapes(clause.specifier));
    const bool is_import = kind == Syntax::kImport;
    for (const ModuleClause::Name& name : clause.names) {
      const Span span = builder_.SpanOf(name.source);
      builder_.Open(Syntax::kSpecifier, span, is_import ? name.name : name.alias);
      if (name.alias != kWholeModule)
        builder_.Leaf(Syntax::kIdentifier, span, is_import ? name.alias : name.name);
      builder_.Close();
    }
    builder_.Close();
    return true;
  }

  bool SkipType(std::string_view keyword) {
    if (keyword != "type" && keyword != "interface") return false;
    if (AtLineBreak() || !IsWordToken(tokens_.Next())) return false;
    if (keyword == "interface") return SkipInterface();
    return (tokens_.Peek() == "=" || tokens_.Peek() == "<") && SkipAlias();
  }

  bool SkipInterface() {
    // Braces among its type arguments come before those of its body.
    std::string_view last = "name";
    for (int angles = 0;;) {
      const std::string_view token = tokens_.Peek();
      if (token == ";" || !MayFollowInType(last, token) || !SkipPart()) return false;
      if (token == "{" && angles == 0) return true;
      angles += AnglesOpened(last, token);
      last = token;
    }
  }

  bool SkipAlias() {
    int angles = 0;
    int assignments = 0;
    for (std::string_view last; !AcceptEnd();) {
      const std::string_view token = tokens_.Peek();
      const bool may_end_here =
          AtLineBreak() && !IsAmong(last, "= | & < , ? :") && !IsAmong(token, "| & > ? :");
      if (may_end_here || !MayFollowInType(last, token) || !SkipPart()) return false;
      if (token == "=" && angles == 0 && tokens_.Peek() != ">") ++assignments;
      angles += AnglesOpened(last, token);
      last = token;
    }
    return angles == 0 && assignments == 1;
  }

  /// A token of a type, or a pair of brackets with all that is between them.
  bool SkipPart() {
    if (StartsStatement(tokens_.Peek())) return false;
    int depth = 0;
    do {
      const std::string_view token = tokens_.Next();
      if (!IsTrustworthy(token)) return false;
      if (token[0] == '(' || token[0] == '[' || token[0] == '{') ++depth;
      if (token[0] == ')' || token[0] == ']' || token[0] == '}') --depth;
    } while (depth > 0);
    return depth == 0;
  }

  TreeBuilder& builder_;
  ScriptTokens tokens_;
};

}  // namespace

Span AppendHead(TreeBuilder& builder, Span script) {
  script.begin += HeadReader(builder, builder.Slice(script)).Read();
  return script;
}

}  // namespace toolsweep
