#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "coordinator/phases/audit/tool_facts.h"

namespace toolsweep {

/// A format of the report. The report is written once, against this. Everything but Prose and
/// Steps is escaped, so that text from a repository cannot become a link, an image, markup or
/// another table cell.
class ReportPage {
 public:
  /// A format may ignore it, so the text has to say the same.
  enum class Tone { kPlain, kCode, kQuiet, kGood, kWarning, kBad };

  struct Cell {
    Cell(std::string text, Tone tone = Tone::kPlain) : text(std::move(text)), tone(tone) {}
    Cell(const char* text) : text(text) {}

    std::string text;
    Tone tone = Tone::kPlain;
    std::optional<std::size_t> percent;  ///< For a bar beside the text.
  };
  using Rows = std::vector<std::vector<Cell>>;

  struct Figure {
    std::size_t count;
    std::string_view label;
    Tone tone;
  };

  virtual ~ReportPage() = default;

  virtual void Section(std::string_view title) = 0;
  virtual void Subsection(std::string_view title) = 0;
  virtual void Text(std::string_view text) = 0;

  /// Our own words, with `code` in backticks.
  virtual void Prose(std::string_view prose) = 0;
  virtual void Steps(const std::vector<std::string_view>& prose) = 0;

  /// Both say "None." if there is nothing to show.
  virtual void List(const std::vector<std::string>& items) = 0;
  virtual void Table(const std::vector<std::string>& headings, const Rows& rows) = 0;

  /// Numbers that the text has given already, for a format that can set them large.
  virtual void Figures(const std::vector<Figure>& /*figures*/) {}
  virtual void Picture(std::string_view description, const Screenshot& screenshot) = 0;
};

}  // namespace toolsweep
