#include "coordinator/phases/audit/html_page.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <array>

#include "support/base64.h"
#include "support/embedded.h"
#include "support/markup_text.h"
#include "support/slug.h"

namespace toolsweep {
namespace {

constexpr const char* kNothingToShow = "<p class=\"quiet\">None.</p>\n";

std::string_view ClassOfTone(ReportPage::Tone tone) {
  constexpr std::array<std::string_view, 6> kClasses = {"plain", "code",    "quiet",
                                                        "good",  "warning", "bad"};
  return kClasses.at(static_cast<std::size_t>(tone));
}

std::string HtmlOfProse(std::string_view prose) {
  static const RE2 code("`([^`]+)`");
  std::string html = EscapeMarkup(prose);
  RE2::GlobalReplace(&html, code, R"(<code>\1</code>)");
  return html;
}

std::string HtmlOfCell(const ReportPage::Cell& cell) {
  std::string text = EscapeMarkup(cell.text);
  if (cell.percent) {
    return fmt::format(R"(<span class="bar"><i style="width:{}%"></i></span>{})", *cell.percent,
                       text);
  }
  if (cell.tone == ReportPage::Tone::kPlain) return text;
  return fmt::format(R"(<span class="{}">{}</span>)", ClassOfTone(cell.tone), text);
}

}  // namespace

void HtmlPage::Section(std::string_view title) {
  contents_ += fmt::format("<a href=\"#{}\">{}</a>\n", Slug(title), EscapeMarkup(title));
  body_ += fmt::format("<h2 id=\"{}\">{}</h2>\n", Slug(title), EscapeMarkup(title));
}

void HtmlPage::Subsection(std::string_view title) {
  body_ += fmt::format("<h3>{}</h3>\n", EscapeMarkup(title));
}

void HtmlPage::Text(std::string_view text) {
  body_ += fmt::format("<p>{}</p>\n", EscapeMarkup(text));
}

void HtmlPage::Prose(std::string_view prose) {
  body_ += fmt::format("<p>{}</p>\n", HtmlOfProse(prose));
}

void HtmlPage::Steps(const std::vector<std::string_view>& prose) {
  body_ += "<ol>\n";
  for (const std::string_view step : prose)
    body_ += fmt::format("<li>{}</li>\n", HtmlOfProse(step));
  body_ += "</ol>\n";
}

void HtmlPage::List(const std::vector<std::string>& items) {
  if (items.empty()) {
    body_ += kNothingToShow;
    return;
  }
  body_ += "<ul>\n";
  for (const std::string& item : items) body_ += fmt::format("<li>{}</li>\n", EscapeMarkup(item));
  body_ += "</ul>\n";
}

void HtmlPage::Table(const std::vector<std::string>& headings, const Rows& rows) {
  if (rows.empty()) {
    body_ += kNothingToShow;
    return;
  }
  body_ += "<div class=\"table\"><table>\n<thead><tr>";
  for (const std::string& heading : headings)
    body_ += fmt::format(R"(<th scope="col">{}</th>)", EscapeMarkup(heading));
  body_ += "</tr></thead>\n<tbody>\n";
  for (const std::vector<Cell>& row : rows) {
    body_ += fmt::format(R"(<tr><th scope="row">{}</th>)", HtmlOfCell(row.front()));
    for (auto cell = row.begin() + 1; cell != row.end(); ++cell)
      body_ += fmt::format("<td>{}</td>", HtmlOfCell(*cell));
    body_ += "</tr>\n";
  }
  body_ += "</tbody></table></div>\n";
}

void HtmlPage::Figures(const std::vector<Figure>& figures) {
  body_ += "<dl class=\"figures\">\n";
  for (const Figure& figure : figures) {
    body_ +=
        fmt::format("<div><dt>{}</dt><dd class=\"{}\">{}</dd></div>\n", EscapeMarkup(figure.label),
                    ClassOfTone(figure.count == 0 ? Tone::kQuiet : figure.tone), figure.count);
  }
  body_ += "</dl>\n";
}

void HtmlPage::Picture(std::string_view description, const Screenshot& screenshot) {
  picture_bytes_ += screenshot.bytes.size();
  if (picture_bytes_ > kMaxPictureBytes)
    return Text(fmt::format("{}: {}", description, screenshot.path));
  body_ += fmt::format("<img alt=\"{}\" src=\"data:{};base64,{}\">\n", EscapeMarkup(description),
                       screenshot.type, EncodeBase64(screenshot.bytes));
}

std::string HtmlPage::text() const {
  return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{0}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{1}</title>
<style>
{2}{3}</style>
</head>
<body>
<nav aria-label="Contents">
{4}</nav>
<main>
<h1>{1}</h1>
{5}</main>
</body>
</html>
)",
                     kHtmlReportPolicy, EscapeMarkup(title_), TemplateText("review/theme.css"),
                     TemplateText("report.css"), contents_, body_);
}

}  // namespace toolsweep
