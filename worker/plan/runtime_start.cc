#include "worker/plan/runtime_start.h"

#include <re2/re2.h>

#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

void RequireReadableStart(const SourceFile& file) {
  if (!file.problem().empty() && !file.root().first()) {
    throw Error("the runtime must start from {}: {}", file.path(), file.problem());
  }
}

}  // namespace

std::string SpecifierFrom(std::string_view from, std::string_view target) {
  static const RE2 plain(R"([\w./@+()\[\]$~ \x{80}-\x{10ffff}-]+)");
  std::string specifier = RelativePath(DirName(from), target);
  if (!RE2::FullMatch(specifier, plain)) throw Error("the path {} cannot be imported", target);
  if (Extension(specifier).starts_with(".ts")) specifier.resize(specifier.rfind('.'));
  return specifier;
}

Node FindElement(const SourceFile& file, std::string_view tag) {
  for (Node node : file.root().subtree()) {
    if (node.Is(Syntax::kElement) && AsciiLower(node.text()) == tag) return node;
  }
  return {};
}

Insertion PlanImport(const SourceFile& file, std::string_view bindings, std::string_view target) {
  RequireReadableStart(file);
  const std::string from = SpecifierFrom(file.path(), target);
  const std::string_view text = file.text();
  Node last;
  for (Node statement : file.root().children()) {
    const bool directive = statement.Is(Syntax::kString) && !last.Is(Syntax::kImport);
    if (statement.Is(Syntax::kImport) || directive) last = statement;
  }
  const std::string_view style = last ? last.source() : text;
  const char quote = style.find('\'') < style.find('"') ? '\'' : '"';
  const std::size_t end =
      last ? last.end() + (text.substr(last.end()).starts_with(';') ? 1 : 0) : 0;
  const std::size_t line_end = std::min(text.find_first_of("\r\n", end), text.size());
  const std::string_view rest = Trim(text.substr(end, line_end - end));
  // A trailing comment belongs to the import that it follows.
  const bool ends_line = rest.empty() || rest.starts_with("//");
  const bool semicolon = !last || text[end - 1] == ';';
  const std::string line =
      fmt::format("import {0}{1}{2}{1}{3}", bindings, quote, from, semicolon ? ";" : "");

  Insertion insertion{file.path(), ends_line ? line_end : end,
                      fmt::format("{}{}", LineEndOf(text), line),
                      static_cast<bool>(file.root().Find(Syntax::kImport, from))};
  if (!last) {
    insertion.offset = ByteOrderMarkSize(text);
    insertion.text = fmt::format("{}{}", line, LineEndOf(text));
  }
  return insertion;
}

Insertion PlanLastChild(const SourceFile& file, std::size_t close, std::string markup,
                        bool present) {
  const std::string_view text = file.text();
  const std::size_t offset = text.substr(0, close).find_last_not_of(" \t\r\n") + 1;
  if (Contains(text.substr(offset, close - offset), "\n")) {
    markup = fmt::format("{}{}{}", LineEndOf(text), IndentAt(text, offset), markup);
  }
  return {file.path(), offset, std::move(markup), present};
}

Insertion PlanScriptTag(const SourceFile& page, const std::string& source) {
  RequireReadableStart(page);
  const std::string_view text = page.text();
  std::size_t end = text.size();
  for (const char* tag : {"html", "body", "head"}) {
    const Node element = FindElement(page, tag);
    const std::size_t close = element ? element.source().rfind("</") : std::string_view::npos;
    if (close != std::string_view::npos &&
        AsciiLower(element.source().substr(close + 2)).starts_with(tag)) {
      end = element.begin() + close;
    }
  }
  return PlanLastChild(page, end,
                       fmt::format(R"(<script type="module" src="{}"></script>)", source),
                       Contains(text, fmt::format("\"{}\"", source)));
}

}  // namespace toolsweep
