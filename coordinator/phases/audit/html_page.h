#pragma once

#include "coordinator/phases/audit/report_page.h"

namespace toolsweep {

/// All that the page may do: it runs no script and loads nothing.
inline constexpr std::string_view kHtmlReportPolicy =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
    "form-action 'none'";

/// One file that holds its own style and pictures, so that it can be mailed or kept by CI.
class HtmlPage : public ReportPage {
 public:
  explicit HtmlPage(std::string_view title) : title_(title) {}

  void Section(std::string_view title) override;
  void Subsection(std::string_view title) override;
  void Text(std::string_view text) override;
  void Prose(std::string_view prose) override;
  void Steps(const std::vector<std::string_view>& prose) override;
  void List(const std::vector<std::string>& items) override;
  void Table(const std::vector<std::string>& headings, const Rows& rows) override;
  void Figures(const std::vector<Figure>& figures) override;
  /// Past kMaxPictureBytes in all, it only names the file.
  void Picture(std::string_view description, const Screenshot& screenshot) override;

  std::string text() const;

  static constexpr std::size_t kMaxPictureBytes = std::size_t{16} << 20;

 private:
  std::string title_;
  std::string contents_;
  std::string body_;
  std::size_t picture_bytes_ = 0;
};

}  // namespace toolsweep
