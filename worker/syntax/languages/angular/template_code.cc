#include "worker/syntax/languages/angular/template_code.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "support/script_text.h"
#include "support/text.h"
#include "worker/syntax/languages/angular/islands.h"
#include "worker/syntax/script_front_end.h"

namespace toolsweep {
namespace {

/// A template may call a method `delete`, which a script may not.
bool IsReservedInScriptsOnly(std::string_view word) {
  static const std::set<std::string_view> kWords = {
      "await",   "break",  "case",   "catch",  "class",   "const",    "continue",
      "default", "delete", "do",     "export", "extends", "for",      "function",
      "import",  "new",    "return", "super",  "switch",  "throw",    "try",
      "while",   "with",   "yield",  "enum",   "finally", "debugger", "async"};
  return kWords.contains(word);
}

/// Blanks the arguments of the pipe at `bar`, which leaves `value | name`.
void MaskPipeArguments(std::string& code, std::size_t bar) {
  std::size_t colon = bar + 1;
  while (colon < code.size() && (code[colon] <= ' ' || IsIdentifierByte(code[colon]))) ++colon;
  if (colon == code.size() || code[colon] != ':') return;
  std::size_t end = FindInAngularExpression(code, colon, "|,;");
  while (code.compare(end, 2, "||") == 0) end = FindInAngularExpression(code, end + 2, "|,;");
  code.replace(colon, end - colon, end - colon, ' ');
}

/// The same number of bytes, which TypeScript's grammar reads.
std::string MaskAngularExpression(std::string_view source) {
  std::string code(source);
  // A formatter may break a line inside a string, which a template allows.
  std::ranges::replace_if(
      code, [](char byte) { return byte == '\n' || byte == '\r'; }, ' ');
  for (std::size_t at = 0; at < code.size();) {
    std::size_t end = at;
    while (end < code.size() && IsIdentifierByte(code[end])) ++end;
    if (IsReservedInScriptsOnly(source.substr(at, end - at))) code[at] = '_';
    if (code.compare(at, 2, "||") == 0) {
      end = at + 2;
    } else if (code[at] == '|') {
      MaskPipeArguments(code, at);
    }
    // The substitutions of a template literal may hold pipes too.
    const bool holds_code = code[at] == '`' && Contains(source, "${");
    at = std::max({at + 1, end, holds_code ? at : SkipCommentOrString(code, at)});
  }
  return code;
}

bool IsTranslatingPipe(std::string_view name) {
  static const RE2 kNames(R"((?i).*(?:translat|transloco|i18n|l10n|locali[sz]).*|t|tr|trans)");
  return RE2::FullMatch(name, kNames);
}

/// Reads one clause of a microsyntax.
void ReadAngularClause(const TreeBuilder& builder, std::string_view clause, bool is_first,
                       AngularMicrosyntax& syntax) {
  static const RE2 kLoop(R"((?s)(?:let\s+)?([\w$]+)\s+of\b\s*:?(.*))", RE2::Latin1);
  static const RE2 kAlias(R"((?s)(?:(.*)\s)?as\s+([\w$]+))", RE2::Latin1);
  static const RE2 kTail(R"((?s)(.*?)\s+(?:else|then|trackBy|let)\b.*)", RE2::Latin1);
  static const RE2 kVariable(R"((?s)(?:let\s+)?([\w$]+)(?:\s*=\s*([\w$]+))?)", RE2::Latin1);
  re2::StringPiece name;
  re2::StringPiece value;
  const auto declare = [&] {
    const bool is_index = value.ends_with("index") && !syntax.variables.empty();
    syntax.variables.insert(is_index ? syntax.variables.begin() + 1 : syntax.variables.end(), name);
  };
  const auto without_tail = [&](std::string_view code) {
    re2::StringPiece head(code);
    RE2::FullMatch(code, kTail, &head);
    if (RE2::FullMatch(head, kAlias, &value, &name) && !value.empty()) {
      syntax.alias = name;
      head = value;
    }
    return builder.SpanOf(head);
  };
  if (is_first && RE2::FullMatch(clause, kLoop, &name, &value)) {
    syntax.variables.push_back(name);
    syntax.list = without_tail(value);
  } else if (is_first && !clause.starts_with("let ")) {
    syntax.subject = without_tail(clause);
  } else if (clause.starts_with("track") && !clause.starts_with("trackBy")) {
    syntax.track = builder.Trimmed(builder.SpanOf(clause.substr(std::string_view("track").size())));
  } else if (RE2::FullMatch(clause, kAlias, &value, &name) && value.empty()) {
    syntax.alias = name;
  } else if (RE2::FullMatch(clause, kAlias, &value, &name) ||
             RE2::FullMatch(clause, kVariable, &name, &value)) {
    declare();
  }
}

}  // namespace

void AngularCode::Expression(Span span) {
  if (builder_.Trimmed(span).size() == 0) return builder_.Leaf(Syntax::kNull, span);
  // A binding may end as a statement does.
  span = builder_.Trimmed(span);
  if (builder_.Slice(span).ends_with(';')) --span.end;
  const Tree aside = builder_.Aside(
      [&] { AppendExpression(builder_, span, MaskAngularExpression(builder_.Slice(span))); });
  Rewrite(Node(&aside, 0).first());
}

void AngularCode::Interpolation(Span island) { Expression({island.begin + 2, island.end - 2}); }

void AngularCode::Text(Span span) {
  const std::span<const Island> inside = IslandsIn(islands_, span);
  if (inside.size() == 1 && inside.front().span.size() == builder_.Trimmed(span).size())
    return Interpolation(inside.front().span);
  AppendInterpolated(builder_, span, inside,
                     [&](const Island& island) { Interpolation(island.span); });
}

void AngularCode::Statements(Span span) {
  const std::string_view code = builder_.Slice(span);
  for (std::size_t at = 0; at < code.size();) {
    const std::size_t end = FindInAngularExpression(code, at, ";");
    const std::string_view statement = Trim(code.substr(at, end - at));
    if (!statement.empty()) Expression(builder_.SpanOf(statement));
    at = end + 1;
  }
}

void AngularCode::Arrow(Span span, const std::vector<std::string_view>& names, const Part& body) {
  const auto append_parameters = [&] {
    AppendNode(builder_, Syntax::kParameters, span, {}, [&] {
      for (const std::string_view name : names) {
        AppendNode(builder_, Syntax::kDefault, span, {},
                   [&] { builder_.Leaf(Syntax::kIdentifier, span, name); });
        Declare(name);
      }
    });
  };
  AppendArrow(builder_, span, append_parameters, body);
  for (const std::string_view name : names) locals_.erase(locals_.find(name));
}

void AngularCode::Alias(Span span, std::string_view name, const Part& value, const Part& body) {
  AppendNode(builder_, Syntax::kCall, span, {}, [&] {
    Arrow(span, {name}, body);
    value();
  });
}

void AngularCode::Loop(Span span, const Part& list, const std::vector<std::string_view>& names,
                       const Part& row) {
  AppendNode(builder_, Syntax::kCall, span, {}, [&] {
    AppendNode(builder_, Syntax::kMember, span, "map", list);
    Arrow(span, names, row);
  });
}

void AngularCode::WithKeyPrefix(std::string_view translator, std::string_view prefix,
                                const Part& body) {
  const std::string_view outer = std::exchange(key_prefixes_[translator], prefix);
  body();
  key_prefixes_[translator] = outer;
}

bool AngularCode::ReplacePrefixedKey(Node node) {
  const Node call = node.parent();
  if (!node.Is(Syntax::kString) || !call.Is(Syntax::kCall) || call.child(1) != node) return false;
  const auto prefix = key_prefixes_.find(call.first().text());
  if (prefix == key_prefixes_.end() || prefix->second.empty()) return false;
  builder_.Leaf(Syntax::kString, node.span(),
                builder_.Keep(fmt::format("{}.{}", prefix->second, node.text())));
  return true;
}

void AngularCode::Rewrite(Node node) {
  AppendCopy(builder_, node, [this](Node part) { return Replace(part); });
}

bool AngularCode::Replace(Node node) {
  const Span span = node.span();
  if (ReplacePrefixedKey(node)) return true;
  if (node.Is(Syntax::kIdentifier)) {
    const bool is_local = node.text() == "$event" || locals_.contains(node.text());
    if (!is_local) AppendPath(builder_, span, {"this", node.text()});
    return !is_local;
  }
  if (node.Is(Syntax::kFunction)) {
    std::vector<std::string_view> names;
    for (Node parameter : node.first().children()) names.push_back(parameter.first().text());
    Arrow(span, names, [&] { Rewrite(node.last()); });
    return true;
  }
  if (node.Is(Syntax::kCall) && node.first().text() == "$any" && node.child(1)) {
    Rewrite(node.child(1));
    return true;
  }
  if (!node.Is(Syntax::kBinary) || node.text() != "|") return false;
  if (IsTranslatingPipe(node.last().text())) {
    AppendCall(builder_, span, {"$ng", "t"}, [&] { Rewrite(node.first()); });
  } else {
    Rewrite(node.first());
  }
  return true;
}

AngularMicrosyntax ReadAngularMicrosyntax(const TreeBuilder& builder, Span span) {
  AngularMicrosyntax syntax;
  const std::string_view code = builder.Slice(span);
  for (std::size_t at = 0; at < code.size();) {
    const std::size_t end = FindInAngularExpression(code, at, ";,");
    const std::string_view clause = Trim(code.substr(at, end - at));
    if (!clause.empty()) ReadAngularClause(builder, clause, at == 0, syntax);
    at = end + 1;
  }
  return syntax;
}

}  // namespace toolsweep
