#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "worker/syntax/languages/angular/declarations.h"

namespace toolsweep {

class Project;

/// The Angular code of a repository, indexed by its bytes. Empty where no package uses Angular.
class AngularWorkspace {
 public:
  using Paths = std::vector<std::string_view>;

  /// Built once for each project.
  static const AngularWorkspace& Of(Project& project);

  AngularWorkspace(Project& project, std::string_view key);

  /// The component whose `templateUrl` names the file, or null.
  const AngularDeclaration* OwnerOfTemplate(std::string_view path) const;
  /// What the script declares.
  const std::vector<const AngularDeclaration*>& DeclaredIn(std::string_view path) const;
  const AngularDeclaration* FindClass(std::string_view path, std::string_view name) const;

  /// What a tag or an attribute means in the template of `user`, or null. Of several, it is the one
  /// that the user's script names, and else the nearest.
  const AngularDeclaration* FindTag(std::string_view tag, const AngularDeclaration& user) const;
  const AngularDeclaration* FindAttribute(std::string_view attribute,
                                          const AngularDeclaration& user) const;

  /// The scripts that import a capitalised name, or every export of a module under that name.
  const Paths& Importers(std::string_view name) const;
  /// The scripts that answer the actions of a store.
  const Paths& action_handlers() const { return action_handlers_; }
  /// False if no script imports a client of any kind.
  bool has_server() const { return has_server_; }

 private:
  using Table = std::map<std::string, std::vector<const AngularDeclaration*>, std::less<>>;

  void AddScript(std::string_view path, std::string_view text);
  const AngularDeclaration* Choose(const Table& table, std::string_view key,
                                   const AngularDeclaration& user) const;

  Project& project_;
  std::deque<AngularDeclaration> declarations_;
  Table by_template_;
  Table by_script_;
  Table by_tag_;
  Table by_attribute_;
  std::map<std::string, Paths, std::less<>> importers_;
  Paths action_handlers_;
  bool has_server_ = false;
};

}  // namespace toolsweep
