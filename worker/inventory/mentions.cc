#include "worker/inventory/mentions.h"

#include <cctype>

#include "support/paths.h"
#include "worker/inventory/call_sites.h"
#include "worker/syntax/language.h"

namespace toolsweep {
namespace {

bool IsProductSource(std::string_view path) {
  return (IsScriptPath(path) || MayHoldMarkup(path)) && !IsTestOrStory(path);
}

bool IsProductMarkup(std::string_view path) { return MayHoldMarkup(path) && !IsTestOrStory(path); }

int CountAttribute(std::string_view text, std::string_view code) {
  int count = 0;
  for (auto at = text.find(code); at != std::string_view::npos; at = text.find(code, at + 1)) {
    // `id="x"` is not `data-id="x"`.
    if (at > 0 && std::isspace(static_cast<unsigned char>(text[at - 1])) != 0) ++count;
  }
  return count;
}

}  // namespace

const FileQuestion kMentionsInSource{.kind = "mention",
                                     .concerns = IsProductSource,
                                     .answer = [](const SourceText& source, std::string_view word) {
                                       return kHoldsWord.answer(source, word);
                                     }};

const FileQuestion kWritesAttribute{
    .kind = "attribute",
    .concerns = IsProductMarkup,
    .answer = [](const SourceText& source, std::string_view code) -> std::uint32_t {
      return CountAttribute(source.text, code) > 0 ? 1 : 0;
    }};

const std::vector<std::string_view>& FilesMentioning(Project& project, std::string_view path,
                                                     std::string_view word) {
  return project.Search(kMentionsInSource, word,
                        project.resolver().packages().Owner(DirName(path)));
}

bool IsWrittenOnce(Project& project, std::string_view folder, std::string_view code) {
  const Project::Paths& paths = project.Search(kWritesAttribute, code, folder);
  return paths.empty() || (paths.size() == 1 && CountAttribute(project.Text(paths[0]), code) == 1);
}

}  // namespace toolsweep
