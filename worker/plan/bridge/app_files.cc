#include "worker/plan/bridge/app_files.h"

#include <algorithm>

#include "support/json.h"
#include "support/packages.h"
#include "support/paths.h"
#include "worker/inventory/call_sites.h"
#include "worker/inventory/words.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

class AppFileFinder {
 public:
  AppFileFinder(Project& project, const std::vector<std::string>& foreign)
      : project_(project), foreign_(foreign) {}

  std::set<std::string_view> Find(std::string_view root) {
    AddPackage(std::string(root));
    while (!unread_.empty()) {
      const SourceFile& file = project_.Load(unread_.back());
      unread_.pop_back();
      for (const SourceFile* loaded : FilesLoadedBy(project_, file)) {
        AddFile(loaded->path());
        // The top package holds every app.
        const std::string_view owner = packages().Owner(DirName(loaded->path()));
        if (!IsWithin(root, owner)) AddPackage(std::string(owner));
      }
    }
    return std::move(files_);
  }

 private:
  Packages& packages() { return project_.resolver().packages(); }

  /// All of it, since a framework may use its components without an import.
  void AddPackage(const std::string& folder) {
    if (!folders_.insert(folder).second) return;
    for (const std::string& path : project_.files().Under(folder)) AddFile(path);
    for (const char* section : {"dependencies", "devDependencies"}) {
      for (const auto& dependency : Member(packages().Manifest(folder), section).items()) {
        if (const auto found = packages().FindByName(folder, dependency.key())) AddPackage(*found);
      }
    }
  }

  void AddFile(std::string_view path) {
    static const NameSet kOtherTemplates =
        ".haml .slim .pug .jade .ejs .hbs .handlebars .mustache .liquid .php .cshtml .razor .jsp "
        ".heex .eex .md .mdx .markdown";
    const auto holds = [&](const std::string& folder) { return IsWithin(path, folder); };
    if (IsTestOrStory(path) || std::ranges::any_of(foreign_, holds)) return;
    if (IsScriptPath(path) || MayHoldMarkup(path)) {
      if (files_.insert(path).second) unread_.push_back(path);
    } else if (kOtherTemplates.Has(Extension(path))) {
      files_.insert(path);
    }
  }

  Project& project_;
  const std::vector<std::string>& foreign_;
  std::set<std::string> folders_;
  std::set<std::string_view> files_;
  std::vector<std::string_view> unread_;
};

}  // namespace

std::vector<const SourceFile*> FilesLoadedBy(Project& project, const SourceFile& file) {
  std::vector<const SourceFile*> loaded;
  for (Node node : file.root().subtree()) {
    const SourceFile* next = nullptr;
    if (node.Is(Syntax::kImport) || (node.Is(Syntax::kExport) && !node.text().empty())) {
      next = project.LoadImport(file, node.text());
    } else if (node.Is(Syntax::kCall) && node.first().source() == "import") {
      next = project.LoadImport(file, node.child(1).text());
    } else if (node.Is(Syntax::kElement) && !note::Of(node, note::kScriptFile).empty()) {
      next = &project.Load(note::Of(node, note::kScriptFile));
    }
    if (next != nullptr) loaded.push_back(next);
  }
  return loaded;
}

std::set<std::string_view> FilesOfApp(Project& project, std::string_view root,
                                      const std::vector<std::string>& foreign) {
  return AppFileFinder(project, foreign).Find(root);
}

}  // namespace toolsweep
