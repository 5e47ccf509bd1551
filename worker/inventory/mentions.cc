#include "worker/inventory/mentions.h"

#include <fmt/format.h>

#include "support/paths.h"
#include "support/text.h"
#include "worker/inventory/call_sites.h"
#include "worker/syntax/language.h"

namespace toolsweep {
namespace {

struct WordMentions {
  /// `key` is the word, a line end and the folder.
  WordMentions(Project& project, std::string_view key) {
    const std::string_view word = key.substr(0, key.find('\n'));
    for (const std::string& path : project.files().Under(key.substr(word.size() + 1))) {
      if ((IsScriptPath(path) || MayHoldMarkup(path)) && !IsTestOrStory(path) &&
          Contains(project.Text(path), word)) {
        paths.emplace_back(path);
      }
    }
  }

  std::vector<std::string_view> paths;
};

}  // namespace

const std::vector<std::string_view>& FilesMentioning(Project& project, std::string_view path,
                                                     std::string_view word) {
  const std::string_view package = project.resolver().packages().Owner(DirName(path));
  return project.Derived<WordMentions>(fmt::format("{}\n{}", word, package)).paths;
}

}  // namespace toolsweep
