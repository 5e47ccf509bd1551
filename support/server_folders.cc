#include "support/server_folders.h"

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "support/folder_role.h"
#include "support/packages.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

using NameList = std::vector<std::string_view>;

struct ServerSign {
  std::string_view stack;
  /// One of these lies in the root and, in lower case, holds one of `mentions` if there are any.
  NameList files;
  NameList mentions;
  NameList suffixes;
  /// A file that ends in ".html" is a template in a folder with one of these names.
  NameList folders;
  /// If set, such a file is one only if this matches it.
  const RE2* syntax = nullptr;
};

/// The first that fits a folder is its stack.
const std::vector<ServerSign>& ServerSigns() {
  static const NameList kPython = {"requirements.txt", "pyproject.toml", "setup.py", "setup.cfg",
                                   "Pipfile",          "app.py",         "main.py",  "wsgi.py"};
  static const NameList kJinja = {".jinja", ".jinja2", ".j2", ".djhtml"};
  static const RE2 kGoAction(R"(\{\{-?\s*(?:[.$]|(?:define|template|block|end)\b))", RE2::Latin1);
  static const std::vector<ServerSign> kSigns = {
      {"django", {"manage.py"}, {"django"}, kJinja, {"templates", "jinja2"}},
      {"rails", {"config/routes.rb"}, {}, {".erb"}},
      {"laravel", {"artisan", "routes/web.php"}, {}, {".blade.php"}},
      {"symfony", {"composer.json"}, {"twig", "symfony/"}, {".twig"}},
      {"flask", kPython, {"flask", "fastapi", "quart", "starlette"}, kJinja, {"templates"}},
      {"django", kPython, {"django"}, kJinja, {"templates", "jinja2"}},
      {"go",
       {"go.mod"},
       {},
       {".gohtml", ".tmpl", ".tpl", ".gotmpl"},
       {"templates", "template", "tmpl", "views", "html", "layouts", "partials", "ui"},
       &kGoAction},
      {"nunjucks",
       {"package.json"},
       {"nunjucks\":"},
       {".njk", ".nunjucks"},
       {"views", "templates"}},
  };
  return kSigns;
}

bool HoldsNoPages(std::string_view folder) {
  return std::ranges::any_of(Split(folder, '/'), [](std::string_view name) {
    return RoleOfFolder(name) != FolderRole::kSource || name == "emails" || name == "mail" ||
           name == "mails" || name.ends_with("mailer") || name == "generators";
  });
}

/// Whether the file at `path` makes the folder `root` a project of the sign's stack.
bool MarksRoot(const FileIndex& files, const ServerSign& sign, std::string_view path,
               std::string_view& root) {
  for (const std::string_view name : sign.files) {
    if (!path.ends_with(name)) continue;
    root = path.substr(0, path.size() - name.size());
    if ((!root.empty() && !root.ends_with('/')) || HoldsNoPages(root)) continue;
    if (!root.empty()) root.remove_suffix(1);
    const std::string text = sign.mentions.empty() ? "" : AsciiLower(ReadHint(files, path));
    const auto is_mentioned = [&](std::string_view word) { return Contains(text, word); };
    if (sign.mentions.empty() || std::ranges::any_of(sign.mentions, is_mentioned)) return true;
  }
  return false;
}

bool IsTemplateBySign(const FileIndex& files, const ServerSign& sign, std::string_view root,
                      std::string_view path) {
  const auto is_suffix = [&](std::string_view suffix) { return path.ends_with(suffix); };
  const bool has_suffix = std::ranges::any_of(sign.suffixes, is_suffix);
  if (!has_suffix && !IsHtmlPath(path)) return false;
  const std::string_view folder = DirName(path.substr(root.size()));
  if (HoldsNoPages(folder)) return false;
  const NameList names = Split(folder, '/');
  return has_suffix ||
         (std::ranges::find_first_of(names, sign.folders) != names.end() &&
          (sign.syntax == nullptr || RE2::PartialMatch(ReadHint(files, path), *sign.syntax)));
}

/// A Python package has files such as app.py of its own, which start no second project.
bool IsPartOf(const FileIndex& files, std::string_view root, const ServerSign& sign,
              const std::map<std::string_view, const ServerSign*>& outer) {
  if (!files.Contains(JoinPath(root, "__init__.py"))) return false;
  return std::ranges::any_of(outer, [&](const auto& entry) {
    return entry.first != root && IsWithin(root, entry.first) &&
           entry.second->suffixes == sign.suffixes;
  });
}

}  // namespace

std::vector<ServerFolder> FindServerFolders(const FileIndex& files) {
  std::map<std::string_view, const ServerSign*> signs;
  std::unordered_set<std::string_view> names;
  for (const ServerSign& sign : ServerSigns()) {
    for (const std::string_view file : sign.files) names.insert(BaseName(file));
  }
  for (const std::string& path : files.paths()) {
    if (!names.contains(BaseName(path))) continue;
    for (const ServerSign& sign : ServerSigns()) {
      std::string_view root;
      if (!MarksRoot(files, sign, path, root)) continue;
      const ServerSign*& known = signs.try_emplace(root, &sign).first->second;
      known = std::min(known, &sign);
    }
  }
  std::vector<ServerFolder> folders;
  std::map<std::string_view, std::size_t> owners;
  for (const auto& [root, sign] : signs) {
    if (IsPartOf(files, root, *sign, signs)) continue;
    // Outer roots come first, so that the nearest has the last word.
    for (const std::string& path : files.Under(root)) {
      if (IsTemplateBySign(files, *sign, root, path)) owners[path] = folders.size();
    }
    folders.push_back({std::string(root), sign->stack});
  }
  for (const auto& [path, owner] : owners) folders[owner].templates.push_back(path);
  std::erase_if(folders, [](const ServerFolder& folder) { return folder.templates.empty(); });
  return folders;
}

}  // namespace toolsweep
