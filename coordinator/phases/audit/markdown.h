#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace toolsweep {

/// Builds a Markdown page. Everything but Prose is escaped, so that text from a repository cannot
/// become a link, an image, HTML or another table cell.
class Markdown {
 public:
  explicit Markdown(std::string_view title);

  void Section(std::string_view title);
  void Prose(std::string_view markdown);
  void Text(std::string_view text);

  /// Both say "None." if there is nothing to show.
  void List(const std::vector<std::string>& items);
  void Table(const std::vector<std::string>& headings,
             const std::vector<std::vector<std::string>>& rows);

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

}  // namespace toolsweep
