#include "tests/manual/markdown.h"

#include "support/files.h"
#include "support/text.h"
#include "tests/testing/program.h"

namespace toolsweep {

std::vector<std::string> ManualPages() {
  std::vector<std::string> pages = {"README.md", "CHANGELOG.md", "CONTRIBUTING.md"};
  for (const char* folder : {"docs", "deploy"}) {
    for (const fs::path& file : fs::recursive_directory_iterator(SourceFolder() / folder)) {
      if (file.extension() == ".md") pages.push_back(file.lexically_relative(SourceFolder()));
    }
  }
  return pages;
}

std::string TextOfPage(const std::string& page) { return ReadFile(SourceFolder() / page); }

std::vector<std::string> ShellLinesOf(const std::string& page) {
  const std::string text = ReplaceAll(TextOfPage(page), "\\\n", " ");
  std::vector<std::string> lines;
  bool is_in_block = false;
  for (const std::string_view line : Split(text, '\n')) {
    if (line.starts_with("```")) {
      is_in_block = line == "```sh";
    } else if (is_in_block) {
      lines.emplace_back(line);
    }
  }
  return lines;
}

}  // namespace toolsweep
