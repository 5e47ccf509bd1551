#pragma once

#include "coordinator/phases/audit/report_page.h"

namespace toolsweep {

class Markdown : public ReportPage {
 public:
  explicit Markdown(std::string_view title);

  void Section(std::string_view title) override;
  void Subsection(std::string_view title) override;
  void Text(std::string_view text) override;
  void Prose(std::string_view prose) override;
  void Steps(const std::vector<std::string_view>& prose) override;
  void List(const std::vector<std::string>& items) override;
  void Table(const std::vector<std::string>& headings, const Rows& rows) override;
  /// Names the file. A link would break where only the report is committed.
  void Picture(std::string_view description, const Screenshot& screenshot) override;

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

}  // namespace toolsweep
