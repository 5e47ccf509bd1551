#include "coordinator/phases/audit/markdown.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "support/text.h"

namespace toolsweep {
namespace {

std::string EscapeMarkdown(std::string_view text) {
  // An underscore between two letters or digits has no meaning, and tool ids are full of them.
  static const RE2 special(R"([\\`*\[\]<>|&~#]|\b_|_\b|__)");
  std::string escaped = OneLine(text);
  RE2::GlobalReplace(&escaped, special, R"(\\\0)");
  return escaped;
}

std::string TableRow(const std::vector<ReportPage::Cell>& cells) {
  std::string row = "|";
  for (const ReportPage::Cell& cell : cells) row += fmt::format(" {} |", EscapeMarkdown(cell.text));
  return row;
}

}  // namespace

Markdown::Markdown(std::string_view title) : text_(fmt::format("# {}\n", EscapeMarkdown(title))) {}

void Markdown::Section(std::string_view title) { Prose("## " + EscapeMarkdown(title)); }

void Markdown::Subsection(std::string_view title) { Prose("### " + EscapeMarkdown(title)); }

void Markdown::Prose(std::string_view prose) { text_ += fmt::format("\n{}\n", prose); }

void Markdown::Steps(const std::vector<std::string_view>& prose) {
  text_ += "\n";
  int number = 0;
  for (const std::string_view step : prose) text_ += fmt::format("{}. {}\n", ++number, step);
}

void Markdown::Text(std::string_view text) { Prose(EscapeMarkdown(text)); }

void Markdown::List(const std::vector<std::string>& items) {
  std::vector<std::string> lines;
  lines.reserve(items.size());
  for (const std::string& item : items) lines.push_back("- " + EscapeMarkdown(item));
  Prose(lines.empty() ? "None." : Join(lines, "\n"));
}

void Markdown::Table(const std::vector<std::string>& headings, const Rows& rows) {
  if (rows.empty()) return Prose("None.");
  std::vector<std::string> lines = {TableRow({headings.begin(), headings.end()}),
                                    TableRow(std::vector<Cell>(headings.size(), "---"))};
  for (const std::vector<Cell>& row : rows) lines.push_back(TableRow(row));
  Prose(Join(lines, "\n"));
}

void Markdown::Picture(std::string_view description, const Screenshot& screenshot) {
  Text(fmt::format("{}: {}", description, screenshot.path));
}

}  // namespace toolsweep
