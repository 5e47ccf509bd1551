#include "worker/inventory/call_sites.h"

#include <set>
#include <utility>

#include "support/paths.h"
#include "worker/inventory/words.h"
#include "worker/syntax/usage.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxCallSiteFiles = 8;

class CallSiteSearch {
 public:
  CallSiteSearch(Evaluator& evaluator, std::string_view app_root, Node component)
      : evaluator_(evaluator),
        project_(evaluator.project()),
        app_root_(app_root),
        component_(component) {}

  CallSites Run() {
    AddName(NameOf(component_));
    const Node holder = component_.parent();
    if (!holder.Is(Syntax::kProgram) && !holder.Is(Syntax::kBlock) && !holder.Is(Syntax::kExport))
      FollowUse(component_);
    // A new name brings new files, and may occur in those that were read before.
    for (std::size_t known = 0; known != names_.size() + modules_.size();) {
      known = names_.size() + modules_.size();
      sites_.elements.clear();
      Read(component_.file());
      if (users_.size() > kMaxCallSiteFiles) return {std::move(sites_.elements), false};
      for (const std::string_view path : Names(users_)) Read(project_.Load(path));
    }
    return std::move(sites_);
  }

 private:
  using Names = std::set<std::string_view>;

  /// Quicker than `contains` on a name or two, since most others differ in length.
  static bool Holds(const Names& names, std::string_view name) {
    return !names.empty() && (names.size() == 1 ? *names.begin() == name : names.contains(name));
  }

  void AddUsers(const Project::Paths& paths) {
    for (const std::string_view path : paths) {
      if (path != component_.file().path() && !IsTestOrStory(path)) users_.insert(path);
    }
  }

  void AddName(std::string_view name) {
    if (!name.empty() && names_.insert(name).second)
      AddUsers(UsersOfName(project_, app_root_, name));
  }

  void AddExport(Node specifier) {
    if (specifier.text() != "default") return AddName(specifier.text());
    const std::string& path = specifier.file().path();
    if (modules_.insert(path).second) AddUsers(UsersOfDefault(project_, app_root_, path));
  }

  bool IsOurModule(const SourceFile& from, std::string_view specifier) {
    return !modules_.empty() &&
           modules_.contains(project_.resolver().Resolve(from.path(), specifier).target);
  }

  /// Whether `name`, as an import or a re-export takes it from its module, may be the component.
  bool Brings(Node statement, std::string_view name) {
    return name == "default" ? IsOurModule(statement.file(), statement.text())
                             : names_.contains(name);
  }

  bool Denotes(Node name) {
    bool denotes = false;
    ForEachOption(evaluator_.Evaluate(name), [&](const Value& value) {
      // Behind a wrapper that we cannot see through, the name has to do.
      const bool is_wrapped =
          value.Is(Value::Kind::kUnknown) || value.Is(Value::Kind::kMerged) || value.is_call;
      denotes = denotes || value.node == component_ || (is_wrapped && !name.Is(Syntax::kMember));
    });
    return denotes;
  }

  void Read(const SourceFile& file) {
    Names aliases;
    for (Node node : file.root().subtree()) {
      if (node.Is(Syntax::kSpecifier)) {
        const Node statement = node.parent();
        if (statement.Is(Syntax::kImport)) {
          if (Brings(statement, node.text())) aliases.insert(node.first().text());
        } else if (!statement.text().empty() && Brings(statement, node.first().text())) {
          AddExport(node);
        }
      } else if (node.Is(Syntax::kCall)) {
        const bool loads = node.first().text() == "import" || node.first().text() == "require";
        if (loads && IsOurModule(file, node.child(1).text())) sites_.complete = false;
      } else if ((node.Is(Syntax::kIdentifier) || node.Is(Syntax::kMember)) &&
                 (Holds(names_, node.text()) || Holds(aliases, node.text())) && !OnlyNames(node) &&
                 Denotes(node)) {
        FollowUse(node);
      }
    }
  }

  /// A declaration, an import, a re-export, or the `Menu` of `Menu.displayName`.
  static bool OnlyNames(Node name) {
    const Node holder = name.parent();
    return holder.Is(Syntax::kMember) || (holder.Is(Syntax::kVariable) && holder.first() == name) ||
           (holder.Is(Syntax::kSpecifier) && !holder.parent().text().empty());
  }

  void FollowUse(Node use) {
    if (use.parent().Is(Syntax::kTag)) return sites_.elements.push_back(use.parent().parent());
    while (use.parent().Is(Syntax::kCall) && use.parent().first() != use) use = use.parent();
    const Node holder = use.parent();
    if (holder.Is(Syntax::kSpecifier)) {
      AddExport(holder);
    } else if (holder.Is(Syntax::kVariable) && IsCapitalised(holder.first().text())) {
      AddName(holder.first().text());
    } else {
      sites_.complete = false;
    }
  }

  Evaluator& evaluator_;
  Project& project_;
  std::string_view app_root_;
  Node component_;
  Names names_;
  /// The files whose default export it is.
  Names modules_;
  Names users_;
  CallSites sites_;
};

}  // namespace

CallSites FindCallSites(Evaluator& evaluator, std::string_view app_root, Node component) {
  CallSites sites = CallSiteSearch(evaluator, app_root, component).Run();
  sites.complete = sites.complete && IsWithin(component.file().path(), app_root);
  return sites;
}

bool IsTestOrStory(std::string_view path) {
  static const NameSet kPaths = "*.test.* *.spec.* *.stories.* *.cy.* *__tests__/* *__mocks__/*";
  return kPaths.Has(path);
}

}  // namespace toolsweep
