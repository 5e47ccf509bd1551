#include "worker/syntax/server/outline.h"

#include <re2/re2.h>

#include <algorithm>
#include <utility>

#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxOutlineDepth = 32;

/// After `a,`, or before `->b()`.
bool LineGoesOn(std::string_view code, std::size_t line_end, char last, Tongue tongue) {
  if (last == '\\' || (last == ',' && tongue == Tongue::kRuby) ||
      (last == '.' && tongue == Tongue::kGo)) {
    return true;
  }
  const std::size_t next = std::min(code.find_first_not_of(" \t", line_end + 1), code.size());
  return tongue == Tongue::kPhp &&
         (code.substr(next).starts_with("->") || code.substr(next).starts_with('{'));
}

std::size_t EndOfLogicalLine(std::string_view code, std::size_t at, Tongue tongue) {
  const bool has_braces = tongue == Tongue::kPhp || tongue == Tongue::kGo;
  int depth = 0;
  char last = '\0';
  while (at < code.size()) {
    const char byte = code[at];
    if (const std::size_t next = SkipQuotedOrRemark(code, at, tongue); next != at) {
      if (byte != '#' && byte != '/') last = byte;
      at = next;
      continue;
    }
    if (byte == '\n' &&
        ((has_braces && last == '{') || (depth <= 0 && !LineGoesOn(code, at, last, tongue)))) {
      return at;
    }
    if (byte == '(' || byte == '[' || byte == '{') ++depth;
    if (byte == ')' || byte == ']' || byte == '}') --depth;
    if (static_cast<unsigned char>(byte) > ' ') last = byte;
    ++at;
  }
  return code.size();
}

std::string_view SpanningTo(std::string_view first, std::string_view last) {
  return {first.data(), last.data() + last.size()};
}

std::pair<std::string_view, std::string_view> SidesOf(std::string_view head) {
  static const RE2 kAssignment(R"(([\w.$]+)\s*(?::[^=\n]*)?\+?=\s*)", RE2::Latin1);
  re2::StringPiece rest(head);
  re2::StringPiece target;
  if (!RE2::Consume(&rest, kAssignment, &target) || rest.starts_with("=")) return {};
  return {target, rest};
}

}  // namespace

std::string_view ServerStatement::Defines() const {
  static const RE2 kDefinition(R"(^(?:(?:async|public|protected|private|static|final|abstract) +)*)"
                               R"((?:def|class|function|func) +(?:\([^)]*\) *)?(?:\w+::)*(\w+))",
                               RE2::Latin1);
  re2::StringPiece name;
  RE2::PartialMatch(head, kDefinition, &name);
  return name;
}

std::string_view ServerStatement::Target() const { return SidesOf(head).first; }
std::string_view ServerStatement::Assigned() const { return SidesOf(head).second; }

ServerOutline ReadOutline(std::string_view code, Tongue tongue) {
  ServerOutline outline;
  std::vector<std::pair<std::size_t, ServerStatement*>> open;
  std::vector<std::string_view> decorators;
  for (std::size_t at = ByteOrderMarkSize(code); at < code.size();) {
    const std::size_t begin = std::min(code.find_first_not_of(" \t\r", at), code.size());
    const std::size_t indent = begin - at;
    const std::size_t end = EndOfLogicalLine(code, begin, tongue);
    const std::string_view head = Trim(code.substr(begin, end - begin));
    at = end + 1;
    if (head.empty() || SkipQuotedOrRemark(head, 0, tongue) >= head.size()) continue;
    if ((tongue == Tongue::kPython && head.starts_with('@')) || head.starts_with("#[")) {
      decorators.push_back(head);
      continue;
    }
    while (!open.empty() && (open.back().first >= indent || open.size() == kMaxOutlineDepth)) {
      open.pop_back();
    }
    for (const auto& outer : open) outer.second->whole = SpanningTo(outer.second->whole, head);
    ServerOutline& siblings = open.empty() ? outline : open.back().second->body;
    const std::string_view whole = SpanningTo(decorators.empty() ? head : decorators[0], head);
    siblings.push_back({head, whole, std::exchange(decorators, {})});
    open.emplace_back(indent, &siblings.back());
  }
  return outline;
}

void ForEachStatement(const ServerOutline& outline,
                      const std::function<void(const ServerStatement&)>& visit) {
  for (const ServerStatement& statement : outline) {
    visit(statement);
    ForEachStatement(statement.body, visit);
  }
}

const ServerStatement* FindDefinition(const ServerOutline& outline, std::string_view name) {
  for (const ServerStatement& statement : outline) {
    if (Contains(statement.head, name) && statement.Defines() == name) return &statement;
  }
  for (const ServerStatement& statement : outline) {
    if (const ServerStatement* inner = FindDefinition(statement.body, name)) return inner;
  }
  return nullptr;
}

Term FindAssigned(const ServerOutline& outline, std::string_view name, Tongue tongue) {
  for (const ServerStatement& statement : outline) {
    if (statement.head.starts_with(name) && statement.Target() == name) {
      return ReadTerm(statement.Assigned(), tongue);
    }
  }
  return {};
}

}  // namespace toolsweep
