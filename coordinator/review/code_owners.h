#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.h"

namespace toolsweep {

/// The text of the CODEOWNERS file of the work tree at `top`, from the first of the places where
/// GitHub and GitLab look. Empty if there is none.
std::string ReadCodeOwners(const fs::path& top);

/// Who owns which file. The last rule that matches wins, in each of GitLab's sections.
class CodeOwners {
 public:
  explicit CodeOwners(std::string_view text = "");

  /// `path` is relative to the top of the work tree. Sorted, and empty if nobody owns it.
  const std::vector<std::string>& Of(const std::string& path);

 private:
  struct Rule {
    std::string glob;
    std::string needle;         ///< What every matching path contains: a quick first test.
    bool matches_file = true;   ///< Not if the pattern ends in "/".
    bool covers_folder = true;  ///< Not if it ends in "/*".
    bool excludes = false;
    std::vector<std::string> owners;

    bool Matches(std::string_view path) const;
  };

  static Rule RuleFor(std::string pattern);

  std::map<std::string, std::vector<Rule>> sections_;
  std::map<std::string, std::vector<std::string>> known_;
};

}  // namespace toolsweep
