#include "support/bundled_entry.h"

#include "support/paths.h"

namespace toolsweep {

std::optional<std::string> FindBundledEntry(const FileIndex& files, Packages& packages,
                                            std::string_view page) {
  const std::string_view package = packages.Owner(DirName(page));
  if (BaseName(page) != "index.html" || !packages.Dependency(package, "html-webpack-plugin"))
    return std::nullopt;
  for (const char* name : {"index", "main", "app", "js/index", "js/main", "js/app"}) {
    if (auto entry = FindScript(files, JoinPath(JoinPath(package, "src"), name))) return entry;
  }
  return std::nullopt;
}

}  // namespace toolsweep
