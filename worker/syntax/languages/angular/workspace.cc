#include "worker/syntax/languages/angular/workspace.h"

#include <re2/re2.h>

#include <algorithm>
#include <utility>

#include "support/packages.h"
#include "support/paths.h"
#include "support/text.h"
#include "worker/syntax/project.h"

namespace toolsweep {
namespace {

bool IsAngularSource(std::string_view path) {
  return path.ends_with(".ts") && !path.ends_with(".d.ts") && !path.ends_with(".spec.ts") &&
         !path.ends_with(".test.ts") && !path.ends_with(".stories.ts") &&
         !path.ends_with(".cy.ts") && !path.ends_with(".mock.ts");
}

/// The folders of the packages that use Angular, without those that lie in another of them.
std::vector<std::string_view> AngularPackageFolders(Project& project) {
  Packages& packages = project.resolver().packages();
  std::vector<std::string_view> folders;
  for (const std::string& folder : packages.Folders()) {
    if (packages.Dependency(folder, "@angular/core")) folders.emplace_back(folder);
  }
  std::sort(folders.begin(), folders.end());
  std::vector<std::string_view> outermost;
  for (const std::string_view folder : folders) {
    const auto holds = [&](std::string_view outer) { return IsWithin(folder, outer); };
    if (std::none_of(outermost.begin(), outermost.end(), holds)) outermost.push_back(folder);
  }
  return outermost;
}

template <typename Table>
const typename Table::mapped_type& ListedUnder(const Table& table, std::string_view key) {
  static const typename Table::mapped_type kNone;
  const auto found = table.find(key);
  return found == table.end() ? kNone : found->second;
}

}  // namespace

const AngularWorkspace& AngularWorkspace::Of(Project& project) {
  return project.Derived<AngularWorkspace>("");
}

AngularWorkspace::AngularWorkspace(Project& project, std::string_view /*key*/) : project_(project) {
  for (const std::string_view folder : AngularPackageFolders(project)) {
    for (const std::string& path : project.files().Under(folder)) {
      const std::string_view text = IsAngularSource(path) ? project.Text(path) : "";
      if (Contains(text, "@angular/") || Contains(text, "@ngrx/")) AddScript(path, text);
    }
  }
}

void AngularWorkspace::AddScript(std::string_view path, std::string_view text) {
  for (AngularDeclaration& found : ScanAngularDeclarations(path, text)) {
    const AngularDeclaration* declaration = &declarations_.emplace_back(std::move(found));
    by_script_[declaration->path].push_back(declaration);
    if (!declaration->template_path.empty())
      by_template_[declaration->template_path].push_back(declaration);
    for (const std::string& tag : declaration->tags) by_tag_[tag].push_back(declaration);
    for (const std::string& attribute : declaration->attributes)
      by_attribute_[attribute].push_back(declaration);
  }

  static const RE2 kImport(R"re(\bimport\s([^;"']*)["'])re", RE2::Latin1);
  static const RE2 kName(R"(\b([A-Z]\w*))", RE2::Latin1);
  re2::StringPiece rest(text);
  for (re2::StringPiece clause; RE2::FindAndConsume(&rest, kImport, &clause);) {
    for (std::string name; RE2::FindAndConsume(&clause, kName, &name);) {
      Paths& paths = importers_[name];
      if (paths.empty() || paths.back() != path) paths.push_back(path);
    }
  }
  static const RE2 kClient(R"(common/http|\bfetch\(|apollo|@angular/fire|supabase|axios)",
                           RE2::Latin1);
  has_server_ = has_server_ || RE2::PartialMatch(text, kClient);
  if (Contains(text, "ofType") || Contains(text, "@Action(") || Contains(text, "ofAction"))
    action_handlers_.push_back(path);
}

const AngularDeclaration* AngularWorkspace::OwnerOfTemplate(std::string_view path) const {
  const auto& owners = ListedUnder(by_template_, path);
  // A subclass may borrow the template that lies beside its base class.
  const auto beside = std::find_if(owners.begin(), owners.end(), [&](const auto* owner) {
    return DirName(owner->path) == DirName(path);
  });
  if (beside != owners.end()) return *beside;
  return owners.empty() ? nullptr : owners.front();
}

const std::vector<const AngularDeclaration*>& AngularWorkspace::DeclaredIn(
    std::string_view path) const {
  return ListedUnder(by_script_, path);
}

const AngularDeclaration* AngularWorkspace::FindClass(std::string_view path,
                                                      std::string_view name) const {
  for (const AngularDeclaration* declaration : DeclaredIn(path)) {
    if (declaration->class_name == name) return declaration;
  }
  return nullptr;
}

const AngularDeclaration* AngularWorkspace::Choose(const Table& table, std::string_view key,
                                                   const AngularDeclaration& user) const {
  const auto& candidates = ListedUnder(table, key);
  if (candidates.size() < 2) return candidates.empty() ? nullptr : candidates.front();
  const auto rank = [&](const AngularDeclaration* candidate) {
    const std::string& path = candidate->path;
    const auto differs =
        std::mismatch(path.begin(), path.end(), user.path.begin(), user.path.end()).first;
    return std::pair(Contains(project_.Text(user.path), candidate->class_name),
                     std::count(path.begin(), differs, '/'));
  };
  return *std::ranges::max_element(candidates, {}, rank);
}

const AngularDeclaration* AngularWorkspace::FindTag(std::string_view tag,
                                                    const AngularDeclaration& user) const {
  return Choose(by_tag_, tag, user);
}

const AngularDeclaration* AngularWorkspace::FindAttribute(std::string_view attribute,
                                                          const AngularDeclaration& user) const {
  return Choose(by_attribute_, attribute, user);
}

const AngularWorkspace::Paths& AngularWorkspace::Importers(std::string_view name) const {
  return ListedUnder(importers_, name);
}

}  // namespace toolsweep
